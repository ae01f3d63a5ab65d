#pragma once

#include "cpu/crowd.h"

namespace rparticle::runtime {

/// Writes the key of each living item at that item's index. The farthest has the smallest. `keys` is aligned as an
/// Array is, and has room for whole pages. Every instruction set gives the same bits.
KeyRange find_depth_keys(const Crowd& crowd, const rpfx::Sort& sort, const Sight& sight, uint32_t* keys);

}  // namespace rparticle::runtime
