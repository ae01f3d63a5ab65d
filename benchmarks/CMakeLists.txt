find_package(CLI11 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(OpenSceneGraph REQUIRED COMPONENTS osgParticle)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE)
pkg_get_variable(ogre_plugins OGRE plugindir)

set(workloads "")
macro(add_workload template name)
    configure_file(effects/${template}.rparticle.in effects/${name}.rparticle @ONLY)
    list(APPEND workloads ${CMAKE_CURRENT_BINARY_DIR}/effects/${name}.rparticle)
endmacro()

# These are named for their template and their number of particles, which live for two seconds.
foreach(name IN ITEMS fountain-100000 fountain-1000000 fountain-10000000 storm-100000 storm-1000000 storm-10000000 crowd-100)
    string(REGEX MATCH "(.*)-(.*)" name ${name})
    math(EXPR rate "${CMAKE_MATCH_2} / 2")
    add_workload(${CMAKE_MATCH_1} ${name})
endforeach()
foreach(name IN ITEMS cloth-20 cloth-40 tethered-20)
    string(REGEX MATCH "[0-9]+" substeps ${name})
    string(REGEX REPLACE "cloth.*" false tethers ${name})
    string(REGEX REPLACE "tethered.*" true tethers ${tethers})
    add_workload(cloth ${name})
endforeach()
foreach(name IN ITEMS rigid-5 rigid-10 rigid-20 rigid-40 debris-10)
    string(REGEX MATCH "[a-z]+" solver ${name})
    string(REGEX MATCH "[0-9]+" across ${name})
    math(EXPR count "10 * ${across} * ${across}")
    math(EXPR half "725 * ${across} + 500")
    string(APPEND half e-3)
    add_workload(boxes ${name})
endforeach()
foreach(name IN ITEMS 10000:70.7 100000:223.6)
    string(REGEX MATCH "^[0-9]+" count ${name})
    string(REGEX MATCH "[0-9.]+$" side ${name})
    add_workload(flock flock-${count})
endforeach()
rparticle_add_effects(rparticle_bench_effects SOURCES ${workloads} OUTPUT_DIRECTORY assets EXCLUDE_FROM_ALL)
list(FILTER workloads INCLUDE REGEX "(-1000000?|cloth-[0-9]+|tethered-20|rigid-10)\\.rparticle$")
rparticle_add_effects(rparticle_bench_native_effects SOURCES ${workloads} KERNELS rparticle_bench_kernels EXCLUDE_FROM_ALL)

# The kernels take minutes to compile, so they are only built, and the program linked, when it is asked for.
add_library(rparticle_bench_code OBJECT
    assets.cpp
    engines/hand_loop.cpp
    engines/ogre_engine.cpp
    engines/osg_engine.cpp
    engines/rparticle_engine.cpp
    hills.cpp
    main.cpp
    memory_pass.cpp
    physics/bullet_scenes.cpp
    report.cpp
    sections/crowd.cpp
    sections/depth_sort.cpp
    sections/engines_compared.cpp
    sections/flocks.cpp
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
target_compile_definitions(rparticle_bench_code PRIVATE
    RPARTICLE_BENCH_ASSETS="${CMAKE_CURRENT_BINARY_DIR}/assets"
    RPARTICLE_OGRE_PLUGINS="${ogre_plugins}"
    RPARTICLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(rparticle_bench_code PRIVATE
    . ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/tests
    $<TARGET_PROPERTY:rparticle_bench_kernels,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(rparticle_bench_code SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_link_libraries(rparticle_bench_code PUBLIC
    rparticle_compiler rparticle_stage CLI11::CLI11 hwy::hwy PkgConfig::bullet PkgConfig::ogre
    ${OPENSCENEGRAPH_LIBRARIES})
add_executable(rparticle-bench EXCLUDE_FROM_ALL)
add_dependencies(rparticle-bench rparticle_bench_effects)
target_link_libraries(rparticle-bench PRIVATE rparticle_bench_code rparticle_bench_kernels)

if(RPARTICLE_EDITOR)
    add_executable(rparticle-bench-edits edits.cpp)
    target_compile_definitions(rparticle-bench-edits PRIVATE RPARTICLE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(rparticle-bench-edits PRIVATE rparticle_live)

    add_executable(rparticle-bench-painting painting.cpp timing.cpp)
    target_compile_definitions(rparticle-bench-painting PRIVATE RPARTICLE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(rparticle-bench-painting PRIVATE rparticle_editor_app)

    add_executable(rparticle-bench-graph graph.cpp timing.cpp)
    target_compile_definitions(rparticle-bench-graph PRIVATE RPARTICLE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(rparticle-bench-graph PRIVATE rparticle_editor_graph)
endif()

add_subdirectory(gpu)
