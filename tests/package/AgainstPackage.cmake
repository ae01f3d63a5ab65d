# Builds projects of their own against the package, as users do. The test `install` puts it in the build tree.
set(RPARTICLE_TEST_PREFIX ${PROJECT_BINARY_DIR}/tests/prefix)
add_test(NAME uninstall COMMAND ${CMAKE_COMMAND} -E rm -rf ${RPARTICLE_TEST_PREFIX})
add_test(NAME install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${RPARTICLE_TEST_PREFIX})
set_tests_properties(uninstall install PROPERTIES FIXTURES_SETUP package)
set_tests_properties(install PROPERTIES DEPENDS uninstall)

# They get this build's warnings and sanitizers.
get_directory_property(RPARTICLE_TEST_FLAGS COMPILE_OPTIONS)
list(JOIN RPARTICLE_TEST_FLAGS " " RPARTICLE_TEST_FLAGS)

# rparticle_add_project(NAME FOLDER BUILD_FOLDER [OPTIONS ARGUMENT...] [NEEDED_BY TEST...] [RUN COMMAND...])
# Adds a test that configures and builds the project, then runs the command in the build folder. ctest runs it before
# the tests that need it.
function(rparticle_add_project name folder build_folder)
    cmake_parse_arguments(PARSE_ARGV 3 given "" "" "OPTIONS;NEEDED_BY;RUN")
    if(given_RUN)
        list(PREPEND given_RUN --test-command)
    endif()
    add_test(NAME ${name} COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${folder} ${build_folder}
        --build-generator ${CMAKE_GENERATOR} --build-noclean
        --build-options --no-warn-unused-cli -DCMAKE_PREFIX_PATH=${RPARTICLE_TEST_PREFIX} -DCMAKE_BUILD_TYPE=$<CONFIG>
            -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
            -DCMAKE_C_FLAGS=${RPARTICLE_TEST_FLAGS} -DCMAKE_CXX_FLAGS=${RPARTICLE_TEST_FLAGS}
            -DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
            ${given_OPTIONS}
        ${given_RUN})
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED package FIXTURES_SETUP ${name} TIMEOUT 1800)
    if(given_NEEDED_BY)
        set_property(TEST ${given_NEEDED_BY} APPEND PROPERTY FIXTURES_REQUIRED ${name})
    endif()
endfunction()

# rparticle_add_sample(NAME ...): the same for samples/NAME, as the test sample_NAME, built in samples/NAME of the build tree.
function(rparticle_add_sample name)
    rparticle_add_project(sample_${name} ${PROJECT_SOURCE_DIR}/samples/${name} ${PROJECT_BINARY_DIR}/samples/${name} ${ARGN})
endfunction()
