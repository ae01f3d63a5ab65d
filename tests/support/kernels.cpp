#include "support/kernels.h"

#include <fmt/core.h>

#include "targets/asset_writer.h"

namespace rparticle::test {

std::shared_ptr<const Shader> compile_kernel(const std::string& declarations, const std::string& body, bool guarded) {
    Source source;
    source.append(fmt::format(R"(#version 450
layout(local_size_x = 64) in;
{}
{}
void main() {{
    Group group = load_group(GROUP_INDEX);
    uint lane = gl_LocalInvocationID.x, element = group.element + lane;
    if (!in_use(group, lane)) return;
    {}
}}
)",
                              shared_compiler().library.find_include("binding.glsl")->text, declarations, body),
                  {.is_users = guarded});
    Diagnostics diagnostics;
    std::shared_ptr<const Shader> shader = shared_compiler().shaders.compile(source, "kernel", diagnostics);
    if (!shader) throw std::runtime_error(diagnostics.text());
    return shader;
}

rpfx::AssetT hand_made_asset(uint32_t count, uint32_t particle_words, const Shader& birth) {
    rpfx::AssetT asset;
    asset.binding_version = rpfx::binding_version;
    asset.step = 1.0 / 60;
    rpfx::SystemT& system = *asset.systems.emplace_back(std::make_shared<rpfx::SystemT>());
    system.capacity = system.reserved = count;
    system.particle_words = particle_words;
    system.state_words = 1;
    for (uint32_t word = 0; word + 4 <= particle_words; word += 4) {
        rpfx::AttributeT& attribute = *system.attributes.emplace_back(std::make_shared<rpfx::AttributeT>());
        attribute.name = std::to_string(word / 4);
        attribute.encoding = rpfx::Encoding::Uint;
        attribute.components = 4;
        attribute.offset = 2 * word;
    }
    const auto ask = compile_kernel(
        "", fmt::format(
                "state_words[element] = instance_words[element * RECORD_PARAMETERS + RECORD_STEPS] == 1u ? {}u : 0u;",
                count));
    asset.passes = {make_pass("ask", 0, rpfx::Domain::Instance, *ask),
                    make_pass("birth", 0, rpfx::Domain::Birth, birth)};
    return asset;
}

std::vector<uint32_t> results_on(const Backend& backend, const rpfx::AssetT& asset, uint32_t dead) {
    const std::unique_ptr<Host> host = backend.make_host();
    Player player(*host, load_asset(*host, asset), backend.kind, 0);
    player.play(asset.step);
    const uint32_t count = asset.systems[0]->capacity - dead;
    EXPECT_EQ(player.particles(0).count, count);
    const size_t each = size_t{4} * count;
    std::vector<uint32_t> results(each * asset.systems[0]->attributes.size());
    for (size_t i = 0; i < results.size() / each; ++i) {
        host->check(rp_instance_read(host->context(), player.instance, 0, std::to_string(i).c_str(), &results[i * each],
                                     4 * each));
    }
    return results;
}

}  // namespace rparticle::test
