// The workloads, as effects.
#pragma once

#include <string>

#include "build.h"

namespace rparticle::bench {

/// Nodes of the library's types, each as its id and the members of its object.
struct Nodes {
    using List = std::vector<std::pair<std::string, std::string>>;
    List fields;
    List colliders;
};

/// Gravity and drag.
Nodes fountain_nodes();
/// Those, a vortex and a floor.
Nodes storm_nodes();

/// Systems that each keep `particles` alive under those nodes, drawn as billboards in the order of depth. If
/// `is_steered`, the parameter "power" is their speed.
std::string effect_text(const Nodes& nodes, uint32_t particles, uint32_t systems = 1, bool is_steered = false);

/// Throws the diagnostics if it fails.
Build build_effect(const std::string& text, const std::filesystem::path& file = "effect");

}  // namespace rparticle::bench
