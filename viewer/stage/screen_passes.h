#pragma once

#include <array>
#include <span>

#include "stage/gpu.h"

namespace rparticle {

/// An image that can be drawn to and sampled. It is in the general layout until it is downloaded.
struct Target {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkExtent2D size{};
    VkDescriptorSet as_texture = VK_NULL_HANDLE;
};

/// The push constants of shaders/screen.glsl.
struct ScreenConstants {
    std::array<float, 16> ray_from_clip;
    std::array<float, 3> eye;
    float grid_spacing;
    float plain;
};

/// Makes targets, and pipelines that run a pixel shader over the whole of one. It owns what it makes.
class ScreenPasses {
public:
    static constexpr uint32_t max_targets = 16;

    explicit ScreenPasses(const Gpu& gpu);

    Target make_target(VkExtent2D size, VkFormat format);
    /// With `adds`, its result is added to what the target holds.
    VkPipeline make_pipeline(std::span<const uint32_t> pixel_spirv, VkFormat format, bool adds);
    /// Memory that the host can read.
    std::pair<VkBuffer, const uint8_t*> make_download(VkDeviceSize size);

    /// Waits for all earlier passes. With `clear`, the target starts out black.
    static void begin(VkCommandBuffer commands, const Target& target, bool clear);
    void draw(VkCommandBuffer commands, VkPipeline pipeline, const ScreenConstants& constants,
              std::initializer_list<const Target*> inputs) const;
    /// Copies a target's pixels, for the host to read once the commands have finished.
    static void download(VkCommandBuffer commands, const Target& target, VkBuffer buffer);

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags);

    const Gpu& gpu_;
    Cleanups cleanups_;
    VkSampler sampler_;
    VkDescriptorSetLayout set_layout_;
    VkDescriptorPool descriptors_;
    VkPipelineLayout layout_;
};

}  // namespace rparticle
