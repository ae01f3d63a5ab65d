#include "document/scenery.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>
#include <utility>

#include "rpfx/container.h"

namespace rparticle {
namespace {

/// Renderers for a solid and for a floor, which is darker. A collider's outline replaces their own vertices.
constexpr std::string_view pattern = R"({
  "rparticle": 1,
  "emitters": {"once": {"type": "directional", "bursts": [{}]}},
  "systems": {"colliders": {"emitters": ["once"], "lifetime": 1e17, "capacity": 1, "color": [0.2, 0.2, 0.21], "render": [
    {"blend": "opaque", "pattern": "solid", "shading": [
      {"type": "grid", "cells": 1, "color": [0.3, 0.3, 0.32, 0.6]}, {"type": "lit"}, {"type": "fog"}]},
    {"blend": "opaque", "pattern": "solid", "sides": "front", "shading": [
      {"type": "gradient", "colors": [0.35, 0.35, 0.35]}, {"type": "grid", "cells": 1, "color": [0.14, 0.14, 0.15, 0.6]},
      {"type": "lit"}, {"type": "fog", "horizon": true}]}]}}
})";

Node showing(const Node& collider, Node renderer) {
    Property& sides = find_property(renderer.properties, "sides");
    if (collider.property("show").is("inside"))
        sides.choice = std::ranges::find(sides.spec->choices, "back") - sides.spec->choices.begin();
    renderer.id = collider.label;
    renderer.parts.insert(renderer.parts.begin(), collider);
    return renderer;
}

glm::dvec3 as_vector(const Numbers& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

/// The normal of a flat collider and its distance from the origin, as the effect starts. Empty if they can change.
std::optional<glm::dvec4> plane_of(const Node& collider, const Effect& effect) {
    const Value& position = collider.property("position").value;
    const Value& rotation = collider.property("rotation").value;
    if (!collider.type->flat || position.form != Value::Form::Constant || rotation.form != Value::Form::Constant)
        return std::nullopt;
    const Property& name = collider.property("anchor");
    const Anchor anchor = name.text == "effect" || name.text == "world" ? Anchor() : effect.anchors.at(name.choice);
    const glm::dquat turn(glm::radians(as_vector(anchor.rotation)));
    const glm::dvec3 normal = turn * glm::dquat(glm::radians(as_vector(rotation.constant))) * glm::dvec3(0, 1, 0);
    const glm::dvec3 point = as_vector(anchor.position) + turn * as_vector(position.constant) * double{anchor.scale};
    return glm::dvec4(normal, glm::dot(normal, point));
}

/// Two floors in one plane would cut through each other, as those of subeffects often do.
bool claim_plane(const std::optional<glm::dvec4>& plane, std::vector<glm::dvec4>& taken) {
    if (!plane) return true;
    if (std::ranges::any_of(taken, [&](glm::dvec4 other) { return glm::distance(other, *plane) < 1e-4; })) return false;
    taken.push_back(*plane);
    return true;
}

}  // namespace

bool add_scenery(Effect& effect, const Library& built_in) {
    Diagnostics none;
    // The copy shares its types with the original.
    Library library = built_in;
    FragmentSearch nowhere(library, {}, none);
    System scenery = check_effect(read_json(pattern, "", none).value_or(Json()), "", nowhere, none).systems.at(0);
    const std::vector<Node> renderers = std::exchange(scenery.renderers, {});
    std::set<std::string> seen;
    std::vector<glm::dvec4> planes;
    for (const System& system : effect.systems) {
        for (const Node& collider : system.colliders) {
            const bool is_shown = collider.type->defines("outline") && !collider.property("show").is("hidden");
            if (is_shown && scenery.renderers.size() < rpfx::max_renderers && seen.insert(collider.id).second &&
                claim_plane(plane_of(collider, effect), planes))
                scenery.renderers.push_back(showing(collider, renderers.at(collider.type->flat ? 1 : 0)));
        }
    }
    if (scenery.renderers.empty()) return false;
    effect.step_order.push_back(effect.systems.size());
    effect.systems.push_back(std::move(scenery));
    return true;
}

}  // namespace rparticle
