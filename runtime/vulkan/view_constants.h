// From the host's description of a view to what shaders read.
#pragma once

#include <rparticle/rparticle_vulkan.h>

#include "rpfx/drawing.h"

namespace rparticle::runtime {

/// What is wrong with it, or null.
const char* find_fault(const rp_vk_view& view);

rpfx::ViewConstants view_constants(const rp_vk_view& view);

}  // namespace rparticle::runtime
