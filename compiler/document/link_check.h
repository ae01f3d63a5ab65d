// Triggers, and the links between systems that they make.
#pragma once

#include "document/effect.h"
#include "document/reporter.h"

namespace rparticle {

/// Whether a trigger names what there is. Warns of its properties that do nothing for its event.
bool check_trigger(const Node& trigger, const Json& json, const std::vector<std::string>& systems,
                   const std::vector<std::string>& colliders, const Reporter& reporter);

/// Warns of an emitter's properties that do nothing, given its triggers.
void check_schedule(const Node& emitter, const Json& json, const Reporter& reporter);

/// Fills in the effect's links and the order of its systems, and reports cycles that no capacity bounds.
void link_systems(Effect& effect, const Library& library, const Reporter& reporter);

}  // namespace rparticle
