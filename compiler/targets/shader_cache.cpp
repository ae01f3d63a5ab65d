#include "targets/shader_cache.h"

#include <algorithm>

#include "targets/lowering.h"
#include "targets/spirv.h"

namespace rparticle {

namespace {

/// Lines slow the optimiser down, so they are kept only to find a fault again.
void report_fault(const LoweringError& fault, const Source& source, const std::string& effect_file,
                  Diagnostics& diagnostics) {
    const std::string message = std::string("the CPU back end cannot run ") + fault.what();
    size_t line = 0;
    try {
        if (const auto spirv = compile_to_spirv(source, effect_file, diagnostics, true)) lower(*spirv);
    } catch (const LoweringError& again) {
        line = again.line;
    }
    const Source::Origin origin = source.origin_of(line);
    if (origin.is_users) {
        source.report(line, message, effect_file, diagnostics);
        return;
    }
    // Otherwise the first of the users' files stands for all.
    const auto users = std::ranges::find_if(source.origins, [&](const Source::Origin& other) {
        return other.is_users && (origin.node.empty() || other.node == origin.node);
    });
    diagnostics.error(users == source.origins.end() ? effect_file : users->file, {}, message);
}

}  // namespace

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
        report_fault(error, source, effect_file, diagnostics);
        return nullptr;
    }
    return shaders_[source.text] = shader;
}

}  // namespace rparticle
