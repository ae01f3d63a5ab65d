// The images and buffers that the stage draws with. Each owns its Vulkan objects.
#pragma once

#include "stage/gpu.h"

namespace rparticle {

inline constexpr VkFormat scene_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

/// The layout of a set with one descriptor, for pixel shaders.
VkDescriptorSetLayout make_set_layout(const Gpu& gpu, VkDescriptorType type, Cleanups& cleanups);

/// An image that can be drawn to, copied and sampled. Between passes it is always in the general layout.
class Target {
public:
    /// It submits commands, so it cannot be made during a frame.
    Target(const Gpu& gpu, VkExtent2D size, VkFormat format);

    [[nodiscard]] VkViewport viewport() const;
    [[nodiscard]] VkImageAspectFlags aspect() const;
    /// Waits for all earlier commands.
    void change_layout(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const;

    VkExtent2D size;
    VkFormat format;
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkDescriptorSet as_texture = VK_NULL_HANDLE;

private:
    Cleanups cleanups_;
};

/// Memory that the host can read and write.
class HostBuffer {
public:
    HostBuffer(const Gpu& gpu, VkDeviceSize size, VkBufferUsageFlags usage);

    VkBuffer buffer = VK_NULL_HANDLE;
    uint8_t* bytes = nullptr;
    /// If its usage allows.
    VkDescriptorSet as_uniforms = VK_NULL_HANDLE;

private:
    Cleanups cleanups_;
};

}  // namespace rparticle
