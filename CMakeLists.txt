cmake_minimum_required(VERSION 3.25)
project(rparticle VERSION 0.1.0 LANGUAGES C CXX)

option(RPARTICLE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RPARTICLE_BENCHMARKS "Build the benchmarks, which need OpenSceneGraph" OFF)
option(RPARTICLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/BuildSettings.cmake)
include(cmake/Shaders.cmake)

find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)

add_subdirectory(runtime)
add_subdirectory(compiler)
add_subdirectory(viewer)
add_subdirectory(cli)

if(RPARTICLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(RPARTICLE_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
