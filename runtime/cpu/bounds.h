#pragma once

#include "core/cameras.h"
#include "rpfx/binding.h"
#include "rpfx/ranges.h"

namespace rparticle::runtime {

/// Widens a box by one group's particles. `positions` are three rows of its page, and `extents` is one row. With a
/// pose, the positions are in its frame.
void enclose(Box& box, const rpfx::Group& group, const uint32_t* positions, const uint32_t* extents,
             const rpfx::Pose* pose);

/// The same for all that an instance's ranges hold.
void enclose(Box& box, const rpfx::Ranges& ranges, const rpfx::Pose* pose);

}  // namespace rparticle::runtime
