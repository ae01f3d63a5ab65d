include_guard(GLOBAL)

# rparticle_add_effects(TARGET SOURCES FILE_OR_FOLDER... [OUTPUT_DIRECTORY FOLDER] [FRAGMENT_DIRECTORIES FOLDER...]
#                       [OPTIONS ARGUMENT...] [KERNELS LIBRARY] [EXCLUDE_FROM_ALL])
#
# Adds a target that compiles each effect to a .rpfx asset, by a rule of its own. A folder's effects keep their paths
# below it. OUTPUT_DIRECTORY defaults to TARGET in the current build folder, and OPTIONS go to `rparticle compile`.
# The target's property RPARTICLE_ASSETS lists the assets.
#
# KERNELS also adds a static library of that name, with the effects' CPU programs as native code. Its header LIBRARY.h
# declares `rp_result LIBRARY_add(rp_context*)`, with an underscore for whatever C does not allow in a name.
function(rparticle_add_effects target)
    cmake_parse_arguments(PARSE_ARGV 1 given "EXCLUDE_FROM_ALL" "OUTPUT_DIRECTORY;KERNELS" "SOURCES;FRAGMENT_DIRECTORIES;OPTIONS")
    if(DEFINED given_UNPARSED_ARGUMENTS OR NOT DEFINED given_SOURCES)
        message(FATAL_ERROR "rparticle_add_effects(${target}): name effects, or folders of them, after SOURCES")
    endif()
    if(NOT DEFINED given_OUTPUT_DIRECTORY)
        set(given_OUTPUT_DIRECTORY ${target})
    endif()
    cmake_path(ABSOLUTE_PATH given_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    _rparticle_find_compiler(compiler)

    set(options ${given_OPTIONS})
    if(DEFINED given_KERNELS)
        list(APPEND options --kernels)
    endif()
    set(fragments "")
    foreach(folder IN LISTS given_FRAGMENT_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND options -I ${folder})
        _rparticle_glob(found GLOB_RECURSE ${folder} *.[gG][lL][sS][lL])
        list(APPEND fragments ${found})
    endforeach()

    set(notes ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.effects)
    set(assets "")
    set(folders "")
    set(kernel_files "")
    foreach(source IN LISTS given_SOURCES)
        _rparticle_find_effects(${source} base effects)
        foreach(effect IN LISTS effects)
            cmake_path(RELATIVE_PATH effect BASE_DIRECTORY ${base} OUTPUT_VARIABLE name)
            cmake_path(REPLACE_EXTENSION name LAST_ONLY .rpfx)
            cmake_path(APPEND given_OUTPUT_DIRECTORY ${name} OUTPUT_VARIABLE asset)
            string(MD5 key "${name}")
            if(DEFINED made_from_${key})
                if(NOT made_from_${key} STREQUAL effect)
                    message(FATAL_ERROR "rparticle_add_effects(${target}): both ${made_from_${key}} and ${effect} "
                                        "would be compiled to ${asset}")
                endif()
                continue()
            endif()
            set(made_from_${key} ${effect})
            set(kernel_file "")
            if(DEFINED given_KERNELS)
                cmake_path(REPLACE_EXTENSION asset LAST_ONLY .kernels.cpp OUTPUT_VARIABLE kernel_file)
                list(APPEND kernel_files ${kernel_file})
            endif()
            add_custom_command(
                OUTPUT ${asset} ${kernel_file}
                COMMAND ${compiler} compile ${effect} -o ${asset} --depfile ${notes}/${key}.d ${options}
                DEPENDS ${compiler} ${effect} ${notes}/fragments.txt
                DEPFILE ${notes}/${key}.d
                COMMENT "Compiling effect ${name}"
                VERBATIM)
            list(APPEND assets ${asset})
            cmake_path(GET effect PARENT_PATH folder)
            list(APPEND folders ${folder})
        endforeach()
    endforeach()

    # A new fragment may shadow another, but a depfile cannot name a file that is not there yet. So the rules also hang
    # on a list of the fragments, which is written only when it changes.
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        foreach(kind IN ITEMS . emitters fields colliders handlers renderers shading)
            _rparticle_glob(found GLOB ${folder}/${kind} *.[gG][lL][sS][lL])
            list(APPEND fragments ${found})
        endforeach()
    endforeach()
    list(JOIN fragments "\n" fragments)
    file(CONFIGURE OUTPUT ${notes}/fragments.txt CONTENT "@fragments@\n" @ONLY)

    set(all ALL)
    if(given_EXCLUDE_FROM_ALL)
        set(all "")
    endif()
    add_custom_target(${target} ${all} DEPENDS ${assets})
    set_target_properties(${target} PROPERTIES RPARTICLE_ASSETS "${assets}")
    if(DEFINED given_KERNELS)
        _rparticle_add_kernels(${given_KERNELS} ${notes} "${kernel_files}")
        add_dependencies(${given_KERNELS} ${target})
        set_target_properties(${given_KERNELS} PROPERTIES EXCLUDE_FROM_ALL ${given_EXCLUDE_FROM_ALL})
    endif()
endfunction()

function(_rparticle_add_kernels library notes files)
    if(NOT CMAKE_CXX_COMPILER_LOADED)
        message(FATAL_ERROR "rparticle_add_effects: KERNELS are C++, so the project must enable the CXX language")
    endif()
    if(NOT TARGET hwy::hwy)
        find_package(hwy CONFIG REQUIRED)
    endif()
    string(MAKE_C_IDENTIFIER ${library} name)
    set(declarations "")
    set(calls "")
    set(number 0)
    foreach(file IN LISTS files)
        math(EXPR number "${number} + 1")
        cmake_path(GET file PARENT_PATH folder)
        set_source_files_properties(${file} PROPERTIES
            COMPILE_DEFINITIONS RP_KERNELS_FUNCTION=${name}_${number} INCLUDE_DIRECTORIES ${folder} SKIP_UNITY_BUILD_INCLUSION ON)
        string(APPEND declarations "extern \"C\" const rp_kernels* ${name}_${number}();\n")
        string(APPEND calls "    if (result == RP_OK) result = rp_context_add_kernels(context, ${name}_${number}());\n")
    endforeach()
    file(CONFIGURE OUTPUT ${notes}/include/${library}.h @ONLY CONTENT [[
#pragma once
#include <rparticle/rparticle_kernels.h>

#ifdef __cplusplus
extern "C"
#endif
rp_result @name@_add(rp_context* context);
]])
    file(CONFIGURE OUTPUT ${notes}/${library}.cpp @ONLY CONTENT [[
#include "@library@.h"

@declarations@
rp_result @name@_add(rp_context* context) {
    rp_result result = RP_OK;
@calls@    return result;
}
]])
    add_library(${library} STATIC ${notes}/${library}.cpp ${files})
    target_include_directories(${library} SYSTEM PUBLIC ${notes}/include)
    target_link_libraries(${library} PUBLIC rparticle::runtime PRIVATE hwy::hwy)
    target_compile_features(${library} PRIVATE cxx_std_20)
    # Unoptimised, they would be far slower than the vector programs.
    target_compile_options(${library} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O2;-fno-fast-math;-ffp-contract=off>")
    set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

function(_rparticle_find_compiler result)
    if(TARGET rparticle::compiler AND NOT CMAKE_CROSSCOMPILING AND NOT RPARTICLE_COMPILER)
        set(${result} $<TARGET_FILE:rparticle::compiler> PARENT_SCOPE)
        return()
    endif()
    find_program(RPARTICLE_COMPILER rparticle NO_CMAKE_FIND_ROOT_PATH DOC "The rparticle program that compiles effects")
    if(NOT RPARTICLE_COMPILER)
        message(FATAL_ERROR "rparticle_add_effects needs the rparticle program: put it on the PATH, or set RPARTICLE_COMPILER")
    endif()
    set(${result} ${RPARTICLE_COMPILER} PARENT_SCOPE)
endfunction()

# Wildcards in the folder's own name are plain text.
function(_rparticle_glob result mode folder pattern)
    string(REGEX REPLACE "([[*?])" "[\\1]" folder "${folder}")
    file(${mode} found LIST_DIRECTORIES false CONFIGURE_DEPENDS "${folder}/${pattern}")
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

# Finds what `rparticle compile` would, and the folder that the assets' paths start from.
function(_rparticle_find_effects source base_result effects_result)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(NOT IS_DIRECTORY ${source})
        cmake_path(GET source PARENT_PATH base)
        set(${base_result} ${base} PARENT_SCOPE)
        set(${effects_result} ${source} PARENT_SCOPE)
        return()
    endif()
    _rparticle_glob(found GLOB_RECURSE ${source} *.[rR][pP][aA][rR][tT][iI][cC][lL][eE])
    set(effects "")
    foreach(effect IN LISTS found)
        cmake_path(NORMAL_PATH effect)
        cmake_path(RELATIVE_PATH effect BASE_DIRECTORY ${source} OUTPUT_VARIABLE name)
        if(NOT name MATCHES "(^|/)\\.")
            list(APPEND effects ${effect})
        endif()
    endforeach()
    set(${base_result} ${source} PARENT_SCOPE)
    set(${effects_result} "${effects}" PARENT_SCOPE)
endfunction()
