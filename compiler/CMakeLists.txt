find_package(assimp CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
foreach(part IN ITEMS core glsl hlsl msl)
    find_package(spirv_cross_${part} CONFIG REQUIRED)
endforeach()
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(tinyexr CONFIG REQUIRED GLOBAL)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

file(GLOB_RECURSE fragments CONFIGURE_DEPENDS fragments/*.glsl)
file(GLOB conventions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/format/rpfx/*.glsl)
list(APPEND fragments ${conventions})

function(rparticle_embed name header)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFragments.cmake)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DBASE=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${ARGN}"
                -DFUNCTION=${name} -DHEADER=${header} -P ${script}
        DEPENDS ${ARGN} ${script}
        VERBATIM)
    set(embedded ${embedded} ${output} PARENT_SCOPE)
endfunction()

rparticle_embed(built_in_files fragments/library.h ${fragments})
rparticle_embed(native_support_files targets/native_kernels.h
    ${PROJECT_SOURCE_DIR}/runtime/format/rpfx/native.h
    ${PROJECT_SOURCE_DIR}/runtime/format/rpfx/atomics.h
    ${PROJECT_SOURCE_DIR}/runtime/format/rpfx/arithmetic-inl.h
    ${CMAKE_CURRENT_SOURCE_DIR}/targets/native_support-inl.h)

add_library(rparticle_compiler STATIC
    build.cpp
    document/body_check.cpp
    document/constant_check.cpp
    document/definition_check.cpp
    document/view.cpp
    document/diagnostics.cpp
    document/difference.cpp
    document/effect_check.cpp
    document/file_stamp.cpp
    document/files.cpp
    document/image_settings.cpp
    document/json.cpp
    document/json_reader.cpp
    document/json_rewriter.cpp
    document/json_slips.cpp
    document/json_writer.cpp
    document/land_check.cpp
    document/link_check.cpp
    document/node_check.cpp
    document/ramp_check.cpp
    document/reference.cpp
    document/reporter.cpp
    document/scenery.cpp
    document/schema.cpp
    document/script_check.cpp
    document/subeffect.cpp
    document/text.cpp
    document/value.cpp
    document/value_check.cpp
    fragments/code_check.cpp
    fragments/fragment.cpp
    fragments/library.cpp
    fragments/scoping.cpp
    fragments/search.cpp
    fragments/vertex_count.cpp
    metacode/capacity.cpp
    metacode/draw_shaders.cpp
    metacode/events.cpp
    metacode/fingerprint.cpp
    metacode/layout.cpp
    metacode/linker.cpp
    metacode/linking.cpp
    metacode/node_code.cpp
    metacode/script_shader.cpp
    metacode/shaders.cpp
    metacode/solver_code.cpp
    metacode/system_code.cpp
    metacode/value_code.cpp
    metacode/varyings.cpp
    resources/bakers.cpp
    resources/exr.cpp
    resources/exr_header.cpp
    resources/game_inputs.cpp
    resources/image.cpp
    resources/land.cpp
    resources/land_baker.cpp
    resources/land_brushes.cpp
    resources/land_fractal.cpp
    resources/layers.cpp
    resources/mesh.cpp
    resources/mesh_tree.cpp
    resources/model_files.cpp
    resources/model_limits.cpp
    resources/noise.cpp
    resources/nurbs.cpp
    resources/png.cpp
    resources/resources.cpp
    resources/rig.cpp
    resources/sound.cpp
    resources/spring_body.cpp
    resources/spring_grids.cpp
    resources/spring_mesh.cpp
    resources/spring_tethers.cpp
    resources/texture.cpp
    resources/vector_grid.cpp
    resources/waves.cpp
    starter/flame.cpp
    starter/noise.cpp
    starter/puff.cpp
    starter/sky.cpp
    starter/smoke.cpp
    starter/sprites.cpp
    starter/starter.cpp
    starter/tiles.cpp
    targets/asset_writer.cpp
    targets/cross_compiler.cpp
    targets/declarations.cpp
    targets/drawing_tables.cpp
    targets/engine_shaders.cpp
    targets/engine_tables.cpp
    targets/flat_shader.cpp
    targets/function_writer.cpp
    targets/guards.cpp
    targets/inliner.cpp
    targets/intervals.cpp
    targets/loop_vectors.cpp
    targets/lowering.cpp
    targets/native_function.cpp
    targets/native_kernels.cpp
    targets/program_builder.cpp
    targets/reach.cpp
    targets/scalar_maths.cpp
    targets/script_table.cpp
    targets/shader_cache.cpp
    targets/shader_layouts.cpp
    targets/source.cpp
    targets/spirv.cpp
    targets/spirv_module.cpp
    targets/ssa_values.cpp
    targets/stream_shader.cpp
    targets/value_lowering.cpp
    targets/vector_program.cpp
    ${embedded})
target_include_directories(rparticle_compiler PUBLIC .)
target_link_libraries(rparticle_compiler
    PUBLIC rparticle_format fmt::fmt glm::glm
    PRIVATE assimp::assimp glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt
            nlohmann_json::nlohmann_json PkgConfig::sndfile PkgConfig::stb PkgConfig::xxhash Threads::Threads tinyexr::tinyexr
            ZLIB::ZLIB spirv-cross-glsl spirv-cross-hlsl spirv-cross-msl)
set_source_files_properties(targets/spirv_module.cpp PROPERTIES COMPILE_DEFINITIONS SPV_ENABLE_UTILITY_CODE)
if(RPARTICLE_SANITIZE)
    # Debian's glslang has no RTTI for this check to read.
    set_source_files_properties(targets/spirv.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
if(rparticle_common_headers)
    target_precompile_headers(rparticle_compiler PRIVATE ${rparticle_common_headers} <fmt/format.h> <rpfx_generated.h>)
endif()
