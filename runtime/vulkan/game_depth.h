#pragma once

#include "inputs/pool_inputs.h"
#include "vulkan/texture.h"

namespace rparticle::runtime {

/// The depth buffer that the game has given for this frame's steps. Kernels read it where it is.
class GameDepth {
public:
    explicit GameDepth(const Device& device) : device_(device) {}

    /// Does nothing the second time.
    rp_result create();

    [[nodiscard]] bool is_current() const { return frame_ == device_.frame; }
    /// Once a frame at most.
    void set(const rp_vk_image& image, const rpfx::DepthCamera& camera);
    /// Before each step of a pool that reads it.
    void bind(PoolInputs& inputs);

private:
    struct Objects {
        Handle<VkSampler> sampler;
        /// Is bound in frames without a depth buffer.
        Texture blank;
        Handle<VkDescriptorPool> descriptors;
        VkDescriptorSet blank_set = VK_NULL_HANDLE;
        std::array<VkDescriptorSet, Device::max_frames_in_flight> sets{};
    };

    [[nodiscard]] VkDescriptorSet current_set() const { return objects_->sets[frame_ % device_.frames_in_flight]; }

    const Device& device_;
    Owned<Objects> objects_;
    rpfx::DepthCamera camera_{};
    uint64_t frame_ = 0;
};

}  // namespace rparticle::runtime
