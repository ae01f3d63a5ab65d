// The GPU's versions of the operations that cross particles. Their source is in shaders/.
#pragma once

#include "vulkan/device.h"

namespace rparticle::runtime {

struct Primitives {
    Handle<VkPipeline> plan;
    Handle<VkPipeline> expand;
    Handle<VkPipeline> rank;
    Handle<VkPipeline> route;
    Handle<VkPipeline> shift;
    Handle<VkPipeline> report;
    Handle<VkPipeline> move;
    Handle<VkPipeline> bounds;
    Handle<VkPipeline> list;
    Handle<VkPipeline> radix;
    Handle<VkPipeline> merge;
    Handle<VkPipeline> strips;
    Handle<VkPipeline> lights;

    /// These build the pipelines for stepping and for drawing, unless that has been done.
    rp_result build(const Device& device);
    rp_result build_for_drawing(const Device& device);
};

}  // namespace rparticle::runtime
