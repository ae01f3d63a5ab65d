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

}  // namespace rparticle
