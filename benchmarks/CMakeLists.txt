find_package(hwy CONFIG REQUIRED)
find_package(OpenSceneGraph REQUIRED COMPONENTS osgParticle)

add_executable(rparticle-bench hand_loop.cpp main.cpp mesh_collision.cpp osg_engine.cpp rparticle_engine.cpp)
target_include_directories(rparticle-bench PRIVATE .)
target_include_directories(rparticle-bench SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_link_libraries(rparticle-bench PRIVATE rparticle_compiler rparticle_stage hwy::hwy ${OPENSCENEGRAPH_LIBRARIES})

if(RPARTICLE_EDITOR)
    add_executable(rparticle-bench-edits edits.cpp)
    target_compile_definitions(rparticle-bench-edits PRIVATE RPARTICLE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(rparticle-bench-edits PRIVATE rparticle_live)

    add_executable(rparticle-bench-graph graph.cpp)
    target_compile_definitions(rparticle-bench-graph PRIVATE RPARTICLE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(rparticle-bench-graph PRIVATE rparticle_editor_graph)
endif()
