#include "targets/shader_cache.h"

#include "targets/lowering.h"
#include "targets/spirv.h"

namespace rparticle {

std::shared_ptr<const Shader> ShaderCache::compile(const Source& source, const std::string& effect_file,
                                                   Diagnostics& diagnostics) {
    if (const auto found = shaders_.find(source.text); found != shaders_.end()) return found->second;
    ++compilations_;
    std::optional<std::vector<uint32_t>> spirv = compile_to_spirv(source, effect_file, diagnostics);
    if (!spirv) return nullptr;
    auto shader = std::make_shared<Shader>(Shader{std::move(*spirv)});
    try {
        if (source.stage == ShaderStage::Compute) shader->program = lower(shader->spirv);
    } catch (const LoweringError& error) {
        diagnostics.error(effect_file, {}, std::string("the CPU back end cannot run ") + error.what());
        return nullptr;
    }
    return shaders_[source.text] = shader;
}

}  // namespace rparticle
