find_package(GTest CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)

# The tests' own code takes longer to optimise than to run.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options($<$<CONFIG:Release>:-O1>)
endif()

add_library(rparticle_test_support STATIC
    support/child.cpp support/drawing.cpp support/effects.cpp support/hardship.cpp support/kernels.cpp support/playing.cpp
    support/seeds.cpp)
target_include_directories(rparticle_test_support PUBLIC .)
target_compile_definitions(rparticle_test_support PUBLIC RPARTICLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(rparticle_test_support
    PUBLIC rparticle_compiler rparticle_stage GTest::gmock GTest::gmock_main hwy::hwy)
target_precompile_headers(rparticle_test_support PRIVATE
    <filesystem> <fmt/format.h> <gmock/gmock.h> <random> <rpfx_generated.h> <thread>)

function(rparticle_add_tests name)
    add_executable(${name}_tests ${ARGN})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE rparticle_test_support)
    # Those that link Qt have other options, and the engines' tests are partly in C.
    if(rparticle_common_headers AND name MATCHES "^(controls|editor|scene|viewer|viewport)$")
        target_precompile_headers(${name}_tests REUSE_FROM rparticle_test_desktop)
    elseif(rparticle_common_headers AND NOT name MATCHES "^(engines|live)$")
        target_precompile_headers(${name}_tests REUSE_FROM rparticle_test_support)
    endif()
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
endfunction()

include(package/AgainstPackage.cmake)

rparticle_add_tests(document compiler/check_test.cpp compiler/difference_test.cpp compiler/json_test.cpp compiler/schema_test.cpp)
target_link_libraries(document_tests PRIVATE nlohmann_json::nlohmann_json)
rparticle_add_tests(resources
    compiler/mesh_test.cpp compiler/models_test.cpp compiler/nurbs_test.cpp compiler/texture_test.cpp
    compiler/vector_grid_test.cpp)
target_link_libraries(resources_tests PRIVATE PkgConfig::stb tinyexr::tinyexr)
find_path(RPARTICLE_TEST_MODELS glTF2 PATHS ${CMAKE_SYSTEM_PREFIX_PATH} PATH_SUFFIXES share/assimp/models REQUIRED
          DOC "The folder of assimp's test models")
target_compile_definitions(resources_tests PRIVATE RPARTICLE_TEST_MODELS="${RPARTICLE_TEST_MODELS}")
rparticle_add_tests(starter compiler/starter_test.cpp)
target_compile_definitions(starter_tests PRIVATE RPARTICLE_PROGRAM="$<TARGET_FILE:rparticle>")
add_dependencies(starter_tests rparticle)
rparticle_add_tests(metacode compiler/fragment_test.cpp compiler/metacode_test.cpp)
rparticle_add_tests(lowering compiler/control_flow_test.cpp compiler/inliner_test.cpp compiler/lowering_test.cpp)
rparticle_add_tests(nodes compiler/emitters_test.cpp compiler/motion_test.cpp compiler/shapes_test.cpp compiler/values_test.cpp)
rparticle_add_tests(library
    compiler/fields_test.cpp compiler/ramps_test.cpp compiler/schedule_test.cpp compiler/sources_test.cpp
    compiler/spaces_test.cpp compiler/subeffects_test.cpp)
rparticle_add_tests(fragments compiler/user_fragments_test.cpp)
rparticle_add_tests(graphs compiler/random_graphs.cpp compiler/random_graphs_test.cpp)
rparticle_add_tests(events compiler/colliders_test.cpp compiler/events_test.cpp)
rparticle_add_tests(springs physics/building_test.cpp physics/soft_contacts_test.cpp physics/springs_test.cpp)
rparticle_add_tests(flocks physics/flocks_test.cpp physics/surroundings_test.cpp)
rparticle_add_tests(scripts scripts/actions_test.cpp scripts/checking_test.cpp scripts/timeline_test.cpp)
rparticle_add_tests(land land/terrain_test.cpp land/water_test.cpp)
target_link_libraries(land_tests PRIVATE PkgConfig::stb)
rparticle_add_tests(pieces physics/drawn_bodies_test.cpp physics/joints_test.cpp physics/pieces_test.cpp)

rparticle_add_tests(maya
    importers/maya_fields_test.cpp importers/maya_looks_test.cpp importers/maya_reading_test.cpp
    importers/maya_scenes.cpp importers/maya_sources_test.cpp)
target_link_libraries(maya_tests PRIVATE rparticle_importers)

rparticle_add_tests(runtime
    runtime/api_test.cpp runtime/asset_test.cpp runtime/compaction_test.cpp runtime/drawing_api_test.cpp runtime/from_c.c
    runtime/instances_test.cpp runtime/passes_test.cpp runtime/place_order_test.cpp runtime/radix_sort_test.cpp
    runtime/sort_test.cpp)
set_source_files_properties(runtime/from_c.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(runtime_tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
rparticle_add_tests(cpu runtime/few_lanes_test.cpp runtime/native_kernels_test.cpp runtime/vector_maths_test.cpp)
set(RPARTICLE_KERNEL_EFFECTS "" CACHE PATH "More effects to try as native kernels")
rparticle_add_effects(test_effects SOURCES runtime/effects ${RPARTICLE_KERNEL_EFFECTS} KERNELS test_kernels)
file(GENERATE OUTPUT test_effects.txt CONTENT "$<JOIN:$<TARGET_PROPERTY:test_effects,RPARTICLE_ASSETS>,\n>\n")
target_compile_definitions(cpu_tests PRIVATE RPARTICLE_TEST_ASSET_LIST="${CMAKE_CURRENT_BINARY_DIR}/test_effects.txt")
target_link_libraries(cpu_tests PRIVATE test_kernels)
rparticle_add_tests(threads runtime/jobs_test.cpp)
rparticle_add_tests(game
    runtime/card_memory_test.cpp runtime/commands_test.cpp runtime/extremes_test.cpp runtime/hosting_test.cpp
    runtime/life_test.cpp runtime/reversed_commands.cpp runtime/scene_test.cpp runtime/soak_test.cpp)

rparticle_add_tests(inputs runtime/game_images_test.cpp runtime/game_inputs_test.cpp)

rparticle_add_tests(drawing
    drawing/bands_test.cpp drawing/drawing_test.cpp drawing/materials_test.cpp drawing/meshes_test.cpp
    drawing/order_test.cpp drawing/sprites_test.cpp drawing/surroundings_test.cpp)
target_link_libraries(drawing_tests PRIVATE PkgConfig::stb tinyexr::tinyexr)
rparticle_add_tests(stage viewer/scenery_test.cpp)

rparticle_add_tests(cli cli/bad_days_test.cpp cli/cli_test.cpp cli/render_test.cpp)
pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
target_link_libraries(cli_tests PRIVATE GIF::GIF PkgConfig::webpdemux rparticle_importers)
target_compile_definitions(cli_tests PRIVATE RPARTICLE_PROGRAM="$<TARGET_FILE:rparticle>")
add_dependencies(cli_tests rparticle)
rparticle_add_tests(batch cli/batch_test.cpp)
target_compile_definitions(batch_tests PRIVATE RPARTICLE_PROGRAM="$<TARGET_FILE:rparticle>")
add_dependencies(batch_tests rparticle)
add_subdirectory(compatibility)
add_subdirectory(link)
add_subdirectory(package)

add_subdirectory(engines)

rparticle_add_tests(vulkan_sample samples/vulkan_sample_test.cpp)
target_compile_definitions(vulkan_sample_tests PRIVATE
    RPARTICLE_PROGRAM="$<TARGET_FILE:rparticle>" RPARTICLE_VULKAN_SAMPLE="${PROJECT_BINARY_DIR}/samples/vulkan")

if(RPARTICLE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # With the sanitizers, GCC 12 warns inside its own <regex>, which valijson uses.
    set_source_files_properties(compiler/schema_test.cpp PROPERTIES COMPILE_OPTIONS -Wno-maybe-uninitialized)
endif()
if(RPARTICLE_SANITIZE)
    # It casts one of the runtime's objects, which have no type information to check that by.
    set_source_files_properties(runtime/sort_test.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
    target_sources(rparticle_test_support INTERFACE support/leak_checking.c)
    foreach(program rparticle rparticle-editor rparticle-viewer)
        if(TARGET ${program})
            target_sources(${program} PRIVATE support/leak_checking.c)
        endif()
    endforeach()
    add_library(rparticle_leak_checking OBJECT support/leak_checking.c)
    set(sample_options -DCMAKE_EXE_LINKER_FLAGS=$<TARGET_OBJECTS:rparticle_leak_checking>)
endif()
rparticle_add_sample(vulkan OPTIONS ${sample_options} NEEDED_BY vulkan_sample)

if(RPARTICLE_EDITOR)
    add_library(rparticle_test_desktop STATIC support/desktop.cpp)
    target_link_libraries(rparticle_test_desktop PUBLIC rparticle_test_support Qt6::Widgets)
    target_compile_definitions(rparticle_test_desktop PUBLIC QT_NO_KEYWORDS)
    if(rparticle_common_headers)
        target_precompile_headers(rparticle_test_desktop PRIVATE
            <filesystem> <fmt/format.h> <gmock/gmock.h> <rpfx_generated.h> <QApplication> <QWidget>)
    endif()
    add_subdirectory(controls)
    add_subdirectory(editor)
    add_subdirectory(live)
    add_subdirectory(viewport)
endif()
