find_package(CLI11 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(OpenSceneGraph REQUIRED COMPONENTS osgParticle)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE)
pkg_get_variable(ogre_plugins OGRE plugindir)

# Each effect is named for its template and its number of particles, which live for two seconds.
set(workloads "")
foreach(name IN ITEMS fountain-100000 fountain-1000000 fountain-10000000 storm-100000 storm-1000000 storm-10000000 crowd-100)
    string(REGEX MATCH "(.*)-(.*)" name ${name})
    math(EXPR rate "${CMAKE_MATCH_2} / 2")
    configure_file(effects/${CMAKE_MATCH_1}.rparticle.in effects/${name}.rparticle @ONLY)
    list(APPEND workloads ${CMAKE_CURRENT_BINARY_DIR}/effects/${name}.rparticle)
endforeach()
rparticle_add_effects(rparticle_bench_effects SOURCES ${workloads} OUTPUT_DIRECTORY assets)
list(FILTER workloads INCLUDE REGEX "-1000000?\\.rparticle$")
rparticle_add_effects(rparticle_bench_native_effects SOURCES ${workloads} KERNELS rparticle_bench_kernels)

add_executable(rparticle-bench
    engines/hand_loop.cpp
    engines/ogre_engine.cpp
    engines/osg_engine.cpp
    engines/rparticle_engine.cpp
    hills.cpp
    main.cpp
    memory_pass.cpp
    physics/bullet_scenes.cpp
    physics/scenes.cpp
    report.cpp
    sections/crowd.cpp
    sections/depth_sort.cpp
    sections/engines_compared.cpp
    sections/mesh_collision.cpp
    sections/physics.cpp
    sections/place_order.cpp
    sections/scaling.cpp
    sections/threads.cpp
    sections/untuned_effects.cpp
    timing.cpp
    work_check.cpp
    ${PROJECT_SOURCE_DIR}/tests/compiler/random_graphs.cpp
    ${PROJECT_SOURCE_DIR}/tests/support/effects.cpp
    ${PROJECT_SOURCE_DIR}/tests/support/seeds.cpp)
add_dependencies(rparticle-bench rparticle_bench_effects)
target_compile_definitions(rparticle-bench PRIVATE
    RPARTICLE_BENCH_ASSETS="${CMAKE_CURRENT_BINARY_DIR}/assets"
    RPARTICLE_OGRE_PLUGINS="${ogre_plugins}"
    RPARTICLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(rparticle-bench PRIVATE . ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(rparticle-bench SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_link_libraries(rparticle-bench PRIVATE
    rparticle_bench_kernels rparticle_compiler rparticle_stage CLI11::CLI11 hwy::hwy PkgConfig::bullet PkgConfig::ogre
    ${OPENSCENEGRAPH_LIBRARIES})

if(RPARTICLE_EDITOR)
    add_executable(rparticle-bench-edits edits.cpp)
    target_compile_definitions(rparticle-bench-edits PRIVATE RPARTICLE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(rparticle-bench-edits PRIVATE rparticle_live)

    add_executable(rparticle-bench-graph graph.cpp timing.cpp)
    target_compile_definitions(rparticle-bench-graph PRIVATE RPARTICLE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(rparticle-bench-graph PRIVATE rparticle_editor_graph)
endif()

add_subdirectory(gpu)
