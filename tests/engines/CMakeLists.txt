find_package(glslang CONFIG REQUIRED)
pkg_check_modules(gles REQUIRED IMPORTED_TARGET egl glesv2)

set(sample ${PROJECT_SOURCE_DIR}/samples/gles)
rparticle_add_tests(engines
    draws_test.cpp pictures.cpp pictures_test.cpp sample_test.cpp shaders_test.cpp showcase.cpp
    ${sample}/offscreen.c ${sample}/particles.c)
target_include_directories(engines_tests PRIVATE ${sample})
target_link_libraries(engines_tests
    PRIVATE glslang::glslang glslang::glslang-default-resource-limits PkgConfig::gles PkgConfig::stb)
target_compile_definitions(engines_tests PRIVATE
    RPARTICLE_PROGRAM="$<TARGET_FILE:rparticle>" RPARTICLE_GLES_SAMPLE="${PROJECT_BINARY_DIR}/samples/gles")
add_dependencies(engines_tests rparticle)
if(RPARTICLE_SANITIZE)
    # Debian's glslang has no RTTI for this check to read.
    set_source_files_properties(shaders_test.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
rparticle_add_sample(gles NEEDED_BY engines)
