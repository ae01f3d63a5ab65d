rparticle_add_qt_library(rparticle_viewer_window
    SOURCES effect_list.cpp viewer_link.cpp viewer_window.cpp
    LINKS rparticle_compiler rparticle_timeline rparticle_viewport)

add_executable(rparticle-viewer call.cpp main.cpp)
target_compile_definitions(rparticle-viewer PRIVATE RPARTICLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rparticle-viewer PRIVATE rparticle_viewer_window)
