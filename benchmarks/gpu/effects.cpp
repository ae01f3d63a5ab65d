#include "effects.h"

#include <fmt/format.h>

#include "engine.h"

namespace rparticle::bench {
namespace {

std::string definitions(const Nodes::List& nodes) {
    std::string text;
    for (const auto& [id, members] : nodes)
        text += fmt::format(R"({}"{}": {{{}}})", text.empty() ? "" : ", ", id, members);
    return text;
}

std::string ids(const Nodes::List& nodes) {
    std::string text;
    for (const auto& [id, members] : nodes) text += fmt::format(R"({}"{}")", text.empty() ? "" : ", ", id);
    return text;
}

}  // namespace

Nodes fountain_nodes() {
    return {{{"gravity", R"("type": "gravity")"}, {"drag", R"("type": "drag", "strength": 0.3)"}}, {}};
}

Nodes storm_nodes() {
    Nodes nodes = fountain_nodes();
    nodes.fields.emplace_back("vortex", R"("type": "vortex", "strength": 4)");
    nodes.colliders.emplace_back("plane", R"("type": "plane", "restitution": 0.5, "friction": 0.2)");
    return nodes;
}

std::string effect_text(const Nodes& nodes, uint32_t particles, uint32_t systems, bool is_steered) {
    const std::string system = fmt::format(R"("emitters": ["jet"], "fields": [{}], "colliders": [{}], "lifetime": {},
    "color": {{"ramp": "fade"}}, "size": {{"ramp": "grow"}}, "render": {{"type": "billboard", "sort": "depth"}})",
                                           ids(nodes.fields), ids(nodes.colliders), lifetime);
    Nodes::List all;
    for (uint32_t i = 0; i < systems; ++i) all.emplace_back(fmt::format("drops{}", i), system);
    return fmt::format(R"({{
  "rparticle": 1,
  "parameters": {{{}}},
  "emitters": {{"jet": {{"type": "directional", "rate": {}, "spread": 20, "speed": {}}}}},
  "fields": {{{}}},
  "colliders": {{{}}},
  "ramps": {{"fade": {{"keys": [{{"t": 0, "value": [1, 1, 1, 1]}}, {{"t": 1, "value": [0, 0.3, 1, 0]}}]}},
            "grow": {{"keys": [{{"t": 0, "value": 0.05}}, {{"t": 1, "value": 0.2}}]}}}},
  "systems": {{{}}}
}})",
                       is_steered ? R"("power": {"default": 7.5, "min": 6, "max": 9})" : "", particles / lifetime,
                       is_steered ? R"({"param": "power"})" : R"({"min": 6, "max": 9})", definitions(nodes.fields),
                       definitions(nodes.colliders), definitions(all));
}

Build build_effect(const std::string& text, const std::filesystem::path& file) {
    static Compiler compiler;
    Diagnostics diagnostics;
    std::optional<Build> build = compiler.build(text, file, {}, diagnostics);
    if (!build) throw std::runtime_error(diagnostics.text());
    return std::move(*build);
}

}  // namespace rparticle::bench
