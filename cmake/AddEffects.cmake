include_guard(GLOBAL)

# rparticle_add_effects(TARGET SOURCES FILE_OR_FOLDER... [OUTPUT_DIRECTORY FOLDER] [FRAGMENT_DIRECTORIES FOLDER...]
#                       [OPTIONS ARGUMENT...] [EXCLUDE_FROM_ALL])
#
# Adds a target that compiles each effect to a .rpfx asset, by a rule of its own. A folder's effects keep their paths
# below it. OUTPUT_DIRECTORY defaults to TARGET in the current build folder, and OPTIONS go to `rparticle compile`.
# The target's property RPARTICLE_ASSETS lists the assets.
function(rparticle_add_effects target)
    cmake_parse_arguments(PARSE_ARGV 1 given "EXCLUDE_FROM_ALL" "OUTPUT_DIRECTORY" "SOURCES;FRAGMENT_DIRECTORIES;OPTIONS")
    if(DEFINED given_UNPARSED_ARGUMENTS OR NOT DEFINED given_SOURCES)
        message(FATAL_ERROR "rparticle_add_effects(${target}): name effects, or folders of them, after SOURCES")
    endif()
    if(NOT DEFINED given_OUTPUT_DIRECTORY)
        set(given_OUTPUT_DIRECTORY ${target})
    endif()
    cmake_path(ABSOLUTE_PATH given_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    _rparticle_find_compiler(compiler)

    set(options ${given_OPTIONS})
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
            add_custom_command(
                OUTPUT ${asset}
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
