#pragma once

#include "document/effect.h"

namespace rparticle {

/// Appends a system of one particle that draws the effect's colliders as lit solids, if there are any to draw.
bool add_scenery(Effect& effect, const Library& built_in);

}  // namespace rparticle
