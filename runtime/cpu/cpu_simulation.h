#pragma once

#include "core/pool.h"

namespace rparticle::runtime {

/// Gives the pool a simulation that runs its vector programs; or if it is on the GPU, the listener that it may need.
rp_result attach_cpu_simulation(Pool& pool);

/// What the CPU back end holds for one instance of a system.
uint64_t cpu_bytes(const Asset& asset, uint32_t system);

}  // namespace rparticle::runtime
