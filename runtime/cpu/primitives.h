// The CPU's versions of the operations that cross particles.
#pragma once

#include <span>

#include "rpfx/binding.h"

namespace rparticle::runtime {

/// Adds as many of the wanted births as fit to the young end of the ring, and returns how many did.
uint32_t spawn(rpfx::Ring& ring, uint32_t wanted, uint32_t capacity);

/// Which way survivors move to close the gaps. The particles on that side of the pass stay where they are.
enum class Closing : uint8_t { TowardsYoung, TowardsOld };

/// Removes the marked particles from one instance's pages, keeping birth order. `marks` has two words a group.
void compact(rpfx::Ring& ring, std::span<const rpfx::Group> groups, const uint32_t* marks, Closing closing,
             uint32_t* particles, uint32_t particle_words);

}  // namespace rparticle::runtime
