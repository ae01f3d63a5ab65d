#pragma once

namespace rparticle::bench {

/// Times one rain on a coarse and on a fine mesh of the same hills, and prints a table. Throws if they differ in
/// their hits.
void time_mesh_collision();

}  // namespace rparticle::bench
