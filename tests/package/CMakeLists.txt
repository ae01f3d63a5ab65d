rparticle_add_tests(package package_test.cpp)
set_tests_properties(package PROPERTIES FIXTURES_REQUIRED package)
target_compile_definitions(package_tests PRIVATE
    RPARTICLE_PREFIX="${RPARTICLE_TEST_PREFIX}" RPARTICLE_PROGRAM="${RPARTICLE_TEST_PREFIX}/bin/rparticle"
    RPARTICLE_CMAKE="${CMAKE_COMMAND}" RPARTICLE_CC="${CMAKE_C_COMPILER}" RPARTICLE_FLAGS="${RPARTICLE_TEST_FLAGS}")
add_dependencies(package_tests rparticle)
if(NOT RPARTICLE_TEST_FLAGS MATCHES -fsanitize)
    target_compile_definitions(package_tests PRIVATE $<$<CONFIG:Release,MinSizeRel>:RPARTICLE_AS_SHIPPED>)
endif()

# To save time it is not optimised, has only the baseline instructions, and runs the two quick tests.
rparticle_add_project(runtime_alone ${CMAKE_CURRENT_SOURCE_DIR}/cpu ${CMAKE_CURRENT_BINARY_DIR}/cpu
    OPTIONS -DRPARTICLE_COMPILER=$<TARGET_FILE:rparticle> -DCMAKE_CXX_FLAGS_$<UPPER_CASE:$<CONFIG>>=-DHWY_COMPILE_ONLY_STATIC
    RUN cpu_tests --gtest_filter=*parabola*:*refused*)
