// The GPU's versions of the operations that cross particles. Their source is in shaders/.
#pragma once

#include "vulkan/device.h"

namespace rparticle::runtime {

struct Primitives {
    Handle<VkPipeline> plan;
    Handle<VkPipeline> expand;
    Handle<VkPipeline> rank;
    Handle<VkPipeline> route;
    Handle<VkPipeline> move;

    /// Builds the pipelines, unless that has been done.
    rp_result build(const Device& device);
};

}  // namespace rparticle::runtime
