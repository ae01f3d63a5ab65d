// Bodies, and whether their systems can move and draw them.
#pragma once

#include "document/effect.h"
#include "document/reporter.h"

namespace rparticle {

/// Each piece has a bit for those of its joints that have broken.
inline constexpr size_t max_joints_of_piece = 32;

/// Checks that the joints name pieces, and gives those names one more than their index for a `choice`.
void check_rig(Node& emitter, const Reporter& reporter);

/// Checks that a system's emitters and renderers suit its solver, and finds the emitters that the renderers name.
void check_bodies(System& system, const std::vector<std::string>& emitter_ids, const Reporter& in_file);

/// Its emitters of bodies, and its goals.
std::vector<const Node*> nodes_that_need_solver(const System& system);

/// Whether it is a goal about another system.
bool watches(const Node& field);

void check_watched(const Node& goal, const std::vector<std::string>& system_ids, const Reporter& reporter);

}  // namespace rparticle
