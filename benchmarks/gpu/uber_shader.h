#pragma once

#include "effects.h"

namespace rparticle::bench {

/// The effect of those nodes, with kernels that also hold every other field and collider of the library. Each node is
/// behind a switch that is read at run time, and the particle has every attribute that any of them keeps.
rpfx::AssetT build_uber_effect(const Nodes& used, uint32_t particles);

}  // namespace rparticle::bench
