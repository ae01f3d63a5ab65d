#pragma once

#include "rpfx_generated.h"
#include "vulkan/device.h"

namespace rparticle::runtime {

/// The viewport, the scissor, the front face and the depth's comparison are dynamic.
rp_result create_draw_pipeline(const Device& device, uint32_t target, const rpfx::Renderer& renderer,
                               SharedPipeline& pipeline);

}  // namespace rparticle::runtime
