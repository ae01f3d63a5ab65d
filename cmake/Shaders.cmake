find_program(RPARTICLE_GLSLANG glslangValidator REQUIRED)

# Compiles each of the target's SHADERS, such as a/plan.comp, to an array plan_comp in "shaders/plan_comp.h".
function(rparticle_embed_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SHADERS")
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
    file(MAKE_DIRECTORY ${generated}/shaders)
    foreach(shader IN LISTS ARG_SHADERS)
        cmake_path(GET shader FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} name)
        set(header ${generated}/shaders/${name}.h)
        # The optimiser would drop a pixel shader's unused inputs, which its vertex shader still writes.
        set(shrink "")
        if(shader MATCHES "\\.comp$")
            set(shrink -Os)
        endif()
        add_custom_command(
            OUTPUT ${header}
            COMMAND ${RPARTICLE_GLSLANG} --quiet -V -g0 ${shrink} -I${PROJECT_SOURCE_DIR}/runtime/format --vn ${name}
                    --depfile ${header}.d -o ${header} ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
            DEPENDS ${shader}
            DEPFILE ${header}.d
            VERBATIM)
        target_sources(${target} PRIVATE ${header})
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${generated})
endfunction()
