#include "metacode/solver_code.h"

#include <fmt/core.h>

namespace rparticle {
namespace {

void add_macros(const std::vector<Property>& properties, bool is_preview, std::set<std::string>& macros) {
    for (const Property& property : properties) {
        const PropertySpec& spec = *property.spec;
        for (const std::vector<Property>& item : property.items) add_macros(item, is_preview, macros);
        // A preview is ready for any number.
        const bool can_change = is_preview && !spec.is_constant && value_width(spec.type) > 0;
        if (spec.enables.empty() || (!can_change && !is_on(property))) continue;
        std::string macro =
            spec.type == PropertyType::Choice ? spec.enables + '_' + spec.choices.at(property.choice) : spec.enables;
        for (char& c : macro) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        macros.insert(macro);
    }
}

}  // namespace

SolverCode::SolverCode(const NodeCode& solver, const std::deque<NodeCode>& nodes, const Resources& resources,
                       bool is_preview)
    : node(&solver) {
    for (const auto& fragment : solver.node->type->fragments) {
        stages.insert(stages.end(), fragment->stages.begin(), fragment->stages.end());
        substep.insert(substep.end(), fragment->substep.begin(), fragment->substep.end());
    }
    if (!substep.empty()) substeps = solver.node->property("substeps").integer();
    const bool has_loose = std::ranges::any_of(nodes, [](const NodeCode& code) {
        return code.node->type->kind == NodeKind::Emitter && code.node->type->body == Body::None;
    });
    std::set<std::string> macros = {"HAS_SOLVER"};
    if (has_loose) macros.insert("HAS_LOOSE_PARTICLES");
    uint32_t slots = 0;
    std::array<uint32_t, 2> colliders{};
    for (const NodeCode& code : nodes) {
        const NodeType& type = *code.node->type;
        for (const auto& fragment : type.fragments) macros.insert(fragment->enables.begin(), fragment->enables.end());
        add_macros(code.node->properties, is_preview, macros);
        // Nothing says which senses a user's goal needs.
        if (code.has_hook("want") && !type.is_built_in())
            macros.insert({"SEES_MATES", "SEES_GROUND", "SEES_OBSTACLES"});
        if (code.has_hook("collided")) macros.insert("HEARS_OF_HITS");
        if (type.kind == NodeKind::Collider) ++colliders.at(type.flat ? 1 : 0);
        slots = std::max(slots, resources.counts_of(*code.node).slots);
    }
    for (const std::string& macro : macros) constants += "#define " + macro + "\n";
    constants += fmt::format(
        "const uint SUBSTEPS = {}u, MOST_BODY_SLOTS = {}u, COLLIDER_COUNT = {}u, ENDLESS_COLLIDER_COUNT = {}u;\n",
        substeps, slots, colliders[0] + colliders[1], colliders[1]);
}

}  // namespace rparticle
