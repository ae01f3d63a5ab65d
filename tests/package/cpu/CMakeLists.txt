# The runtime alone and without Vulkan, built from source inside another project, with tests that need no compiler.
# That lets them be cross-compiled. RPARTICLE_COMPILER, which runs on the build machine, makes their assets and plays
# each for them to compare with.
cmake_minimum_required(VERSION 3.25)
project(cpu_tests LANGUAGES C CXX)

set(MORE_EFFECTS "" CACHE STRING "Other effects, or folders of them, to play")
cmake_path(SET checkout NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

# Looking for any of these is an error.
foreach(package IN ITEMS Vulkan glslang Qt6 assimp nlohmann_json)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()
set(RPARTICLE_VULKAN OFF)
include(FetchContent)
FetchContent_Declare(rparticle SOURCE_DIR ${checkout})
FetchContent_MakeAvailable(rparticle)

rparticle_add_effects(effects SOURCES effects ../game/effects ${MORE_EFFECTS})
get_target_property(assets effects RPARTICLE_ASSETS)
foreach(asset IN LISTS assets)
    add_custom_command(OUTPUT ${asset}.csv DEPENDS ${asset} VERBATIM
        COMMAND ${RPARTICLE_COMPILER} simulate ${asset} --time 1.5 --seed 7 -o ${asset}.csv)
    list(APPEND references ${asset}.csv)
endforeach()
add_custom_target(references ALL DEPENDS ${references})
add_dependencies(references effects)

find_package(GTest CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
add_executable(cpu_tests cpu_test.cpp)
target_compile_features(cpu_tests PRIVATE cxx_std_20)
target_link_libraries(cpu_tests PRIVATE rparticle::runtime hwy::hwy GTest::gtest_main)
