#pragma once

#include <array>
#include <span>

#include "stage/recording.h"

namespace rparticle {

/// Runs a pixel shader over the whole of a target.
class ScreenPass {
public:
    /// The shader's push constants.
    using Constants = std::array<float, 8>;

    struct Description {
        std::span<const uint32_t> spirv;
        VkFormat format = scene_format;
        /// The one descriptor of each of its sets.
        std::vector<VkDescriptorType> inputs = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};
        /// Its result goes over what the target holds, by its alpha.
        bool blends = false;
    };

    ScreenPass(const Gpu& gpu, const Description& description);

    void record(VkCommandBuffer commands, const Target& target, std::initializer_list<VkDescriptorSet> inputs,
                const Constants& constants = {}) const;

private:
    Cleanups cleanups_;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
};

}  // namespace rparticle
