// The order of a view's draws.
#pragma once

#include <compare>

#include "cpu/crowd.h"

namespace rparticle::runtime {

/// When one renderer of one pool is drawn. The least goes first.
struct Turn {
    uint32_t phase;
    int64_t layer;
    /// Less for a pool that is further away.
    float nearness;
    uint32_t pool_serial;
    /// Among those of all its systems.
    uint32_t renderer;

    auto operator<=>(const Turn&) const = default;
};

/// The mean of its instances' positions.
std::array<float, 3> centre_of(const Pool& pool);

Turn turn_of(const Pool& pool, const std::array<float, 3>& centre, const Sight& sight, const rpfx::Renderer& stored,
             uint32_t renderer);

}  // namespace rparticle::runtime
