// What a context keeps for its Vulkan device.
#pragma once

#include "core/context.h"
#include "drawing/draw_order.h"
#include "vulkan/vulkan_drawing.h"

namespace rparticle::runtime {

struct Draw {
    Turn turn;
    const VulkanDrawing* drawing;
};

class VulkanGpu final : public Gpu {
public:
    explicit VulkanGpu(Services& services) : device(services) {}

    ~VulkanGpu() override { free_retired(UINT64_MAX); }

    rp_result attach_simulation(Pool& pool) override;
    void retire(Owned<Pool> pool) override;
    /// Those that were retired up to a frame.
    void free_retired(uint64_t frame);

    Device device;
    FrameTimer timer{device};
    Primitives primitives;
    GameDepth depth{device};
    /// Null until something is drawn.
    Owned<Views> views;
    /// Room for every renderer of every pool.
    Array<Draw> draws;
    /// The last to be retired, which holds the one before.
    Owned<Pool> retired;
};

/// These fail without a device; the second also between frames.
rp_result find_gpu(rp_context* context, VulkanGpu*& gpu);
rp_result find_recording_gpu(rp_context* context, VulkanGpu*& gpu);

}  // namespace rparticle::runtime
