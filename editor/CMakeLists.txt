add_library(rparticle_editor_model STATIC
    model/bodies.cpp
    model/catalog.cpp
    model/document.cpp
    model/graph_edits.cpp
    model/layout.cpp
    model/paint.cpp
    model/path.cpp
    model/transfer.cpp
    model/values.cpp
    model/wires.cpp)
target_include_directories(rparticle_editor_model PUBLIC .)
target_link_libraries(rparticle_editor_model PUBLIC rparticle_compiler)

add_subdirectory(session)
add_subdirectory(ramps)
add_subdirectory(handles)
add_subdirectory(schedule)
add_subdirectory(graph)
add_subdirectory(script)
add_subdirectory(inspector)
add_subdirectory(link)
add_subdirectory(app)
