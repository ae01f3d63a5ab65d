// What a context keeps for its Vulkan device.
#pragma once

#include "core/context.h"
#include "vulkan/vulkan_drawing.h"

namespace rparticle::runtime {

/// One renderer of one pool, and what decides its turn.
struct Draw {
    uint32_t phase;
    int64_t layer;
    /// Less for a pool that is further away.
    float nearness;
    uint32_t pool_serial;
    uint32_t renderer;
    const VulkanDrawing* drawing;
};

class VulkanGpu final : public Gpu {
public:
    explicit VulkanGpu(Services& services) : device(services) {}

    rp_result attach_simulation(Pool& pool) override;

    Device device;
    Primitives primitives;
    /// Null until something is drawn.
    Owned<Views> views;
    /// Room for every renderer of every pool.
    Array<Draw> draws;
};

/// These fail without a device; the second also between frames.
rp_result find_gpu(rp_context* context, VulkanGpu*& gpu);
rp_result find_recording_gpu(rp_context* context, VulkanGpu*& gpu);

}  // namespace rparticle::runtime
