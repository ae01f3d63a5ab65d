#include "targets/cross_compiler.h"

#include <algorithm>
#include <spirv_hlsl.hpp>
#include <spirv_msl.hpp>
#include <stdexcept>

namespace rparticle {
namespace {

namespace cross = spirv_cross;

void place(cross::Compiler& compiler, const cross::Resource& found, std::span<const ShaderResource> resources) {
    const auto resource = std::ranges::find_if(resources, [&](const ShaderResource& one) {
        return one.set == compiler.get_decoration(found.id, spv::DecorationDescriptorSet) &&
               one.binding == compiler.get_decoration(found.id, spv::DecorationBinding);
    });
    if (resource == resources.end()) throw std::runtime_error("it reads a buffer or an image that has no slot");
    compiler.unset_decoration(found.id, spv::DecorationDescriptorSet);
    compiler.set_decoration(found.id, spv::DecorationBinding, resource->slot);
    compiler.set_name(found.id, resource->name);
    if (resource->members.empty()) return;
    compiler.set_name(found.base_type_id, resource->name + "_block");
    for (uint32_t i = 0; i < resource->members.size(); ++i)
        compiler.set_member_name(found.base_type_id, i, resource->members[i]);
    const bool is_storage = compiler.has_decoration(found.base_type_id, spv::DecorationBufferBlock);
    if (is_storage && !resource->is_written)
        compiler.set_member_decoration(found.base_type_id, 0, spv::DecorationNonWritable);
}

/// The SPIR-V has no names, and OpenGL links two stages by them.
void name_and_place(cross::Compiler& compiler, std::span<const ShaderResource> resources) {
    const cross::ShaderResources found = compiler.get_shader_resources();
    for (const auto* kind : {&found.uniform_buffers, &found.storage_buffers, &found.sampled_images}) {
        for (const cross::Resource& one : *kind) place(compiler, one, resources);
    }
    const auto name = [&](const auto& variables, const std::string& prefix) {
        for (const cross::Resource& one : variables)
            compiler.set_name(one.id,
                              prefix + std::to_string(compiler.get_decoration(one.id, spv::DecorationLocation)));
    };
    const bool is_vertex = compiler.get_execution_model() == spv::ExecutionModelVertex;
    name(found.stage_inputs, is_vertex ? "particle_" : "handed_");
    name(found.stage_outputs, is_vertex ? "handed_" : "color_");
}

std::string to_hlsl(std::span<const uint32_t> spirv, std::span<const ShaderResource> resources) {
    cross::CompilerHLSL compiler(spirv.data(), spirv.size());
    name_and_place(compiler, resources);
    cross::CompilerHLSL::Options options;
    options.shader_model = 50;
    compiler.set_hlsl_options(options);
    // HLSL cannot ask how many work groups there are.
    if (const cross::VariableID groups = compiler.remap_num_workgroups_builtin(); groups != 0U) {
        compiler.set_name(groups, "dispatch");
        compiler.set_decoration(groups, spv::DecorationBinding, 0);
    }
    return compiler.compile();
}

std::string to_msl(std::span<const uint32_t> spirv, std::span<const ShaderResource> resources) {
    cross::CompilerMSL compiler(spirv.data(), spirv.size());
    name_and_place(compiler, resources);
    cross::CompilerMSL::Options options;
    options.set_msl_version(2);
    options.enable_decoration_binding = true;
    compiler.set_msl_options(options);
    return compiler.compile();
}

std::string to_glsl(std::span<const uint32_t> spirv, std::span<const ShaderResource> resources, bool is_es) {
    cross::CompilerGLSL compiler(spirv.data(), spirv.size());
    name_and_place(compiler, resources);
    cross::CompilerGLSL::Options options;
    options.version = is_es ? 310 : 430;
    options.es = is_es;
    options.vertex.support_nonzero_base_instance = false;
    options.fragment.default_float_precision = cross::CompilerGLSL::Options::Highp;
    compiler.set_common_options(options);
    return compiler.compile();
}

}  // namespace

std::string cross_compile(std::span<const uint32_t> spirv, ShaderLanguage language,
                          std::span<const ShaderResource> resources) {
    if (language == ShaderLanguage::Hlsl) return to_hlsl(spirv, resources);
    if (language == ShaderLanguage::Msl) return to_msl(spirv, resources);
    return to_glsl(spirv, resources, language == ShaderLanguage::Essl);
}

}  // namespace rparticle
