#include "targets/shader_cache.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "targets/lowering.h"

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
    diagnostics.error(source.users_file(origin.node, effect_file), {}, message);
}

}  // namespace

std::shared_ptr<const Shader> ShaderCache::compile(const Source& source, const std::string& effect_file,
                                                   Diagnostics& diagnostics) {
    if (std::shared_ptr<const Shader> found = shaders_.find(source.text)) return found;
    ++compilations_;
    std::shared_ptr<const Shader> shader = make(source, effect_file, diagnostics);
    if (shader) keep(source, shader);
    return shader;
}

void ShaderCache::prepare(std::span<const Source* const> sources) {
    if (threads < 2) return;
    std::vector<const Source*> wanted;
    for (const Source* source : sources) {
        const auto is_same = [&](const Source* other) { return other->text == source->text; };
        if (!shaders_.find(source->text) && std::ranges::none_of(wanted, is_same)) wanted.push_back(source);
    }
    if (wanted.size() < 2) return;
    // The longest first, so that no thread is left with one at the end.
    std::ranges::sort(wanted, std::greater(), [](const Source* source) { return source->text.size(); });
    std::vector<std::shared_ptr<const Shader>> made(wanted.size());
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        Diagnostics ignored;
        for (size_t i = next++; i < wanted.size(); i = next++) made[i] = make(*wanted[i], "", ignored);
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<size_t>(threads, wanted.size()))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers) helper.get();
    for (size_t i = 0; i < wanted.size(); ++i) {
        if (!made[i]) continue;
        ++compilations_;
        keep(*wanted[i], made[i]);
    }
}

void ShaderCache::keep(const Source& source, const std::shared_ptr<const Shader>& shader) {
    shaders_.add(source.text, shader, source.text.size() + shader->bytes());
}

std::shared_ptr<const Shader> ShaderCache::make(const Source& source, const std::string& effect_file,
                                                Diagnostics& diagnostics) const {
    if (stop.stop_requested()) {
        diagnostics.error(effect_file, {}, "the build was stopped");
        return nullptr;
    }
    std::optional<std::vector<uint32_t>> spirv = compile_to_spirv(source, effect_file, diagnostics, false, on_tool);
    if (!spirv) return nullptr;
    auto shader = std::make_shared<Shader>(Shader{std::move(*spirv)});
    try {
        if (source.stage == ShaderStage::Compute) shader->program = lower(shader->spirv);
    } catch (const LoweringError& error) {
        report_fault(error, source, effect_file, diagnostics);
        return nullptr;
    }
    return shader;
}

}  // namespace rparticle
