#pragma once

#include "vulkan/device.h"
#include "vulkan/hazards.h"

namespace rparticle::runtime {

/// Records the barriers that a pool's commands need, each with no more stages than it has to have.
class Barriers {
public:
    explicit Barriers(const Device& device) : device_(device) {}

    [[nodiscard]] bool allocate(uint32_t systems, uint32_t queues) {
        return hazards_.allocate(device_.services.allocator, systems, queues);
    }

    void before(const Use& use);
    /// Once a frame, outside rendering.
    void before_drawing();

private:
    void record(VkPipelineStageFlags also_before, VkPipelineStageFlags also_after);

    const Device& device_;
    Hazards hazards_;
    uint64_t level_ = 0;
    /// Whether this level has had a transfer, and whether the barrier before it holds transfers up.
    bool has_transfers_ = false;
    bool admits_transfers_ = true;
    /// The frame whose draws nothing has waited for yet, or 0.
    uint64_t drawn_in_ = 0;
};

}  // namespace rparticle::runtime
