#pragma once

#include <optional>

#include "drawing/view.h"
#include "rpfx/game_inputs.h"

namespace rparticle::runtime {

/// For a view that has no fault. Empty if its depth does not say where anything is.
std::optional<rpfx::DepthCamera> depth_camera(const rp_view& view, const Services& services);

}  // namespace rparticle::runtime
