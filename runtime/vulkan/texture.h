#pragma once

#include "rpfx_generated.h"
#include "vulkan/device.h"

namespace rparticle::runtime {

class Texture {
public:
    rp_result create(const Device& device, const rpfx::Texture& stored);
    /// One black texel.
    rp_result create_blank(const Device& device);
    /// Call once a frame. The first call records the upload; a later one frees its staging memory.
    void prepare(const Device& device);

    [[nodiscard]] VkImageView view() const { return *view_; }

private:
    rp_result create(const Device& device, VkFormat format, VkImageViewType type, std::span<const uint8_t> texels);
    void record_upload(const Device& device) const;

    Handle<VkDeviceMemory> memory_;
    Handle<VkImage> image_;
    Handle<VkImageView> view_;
    Buffer staging_;
    VkExtent2D size_{1, 1};
    uint32_t levels_ = 1;
    uint32_t layers_ = 1;
    uint32_t texel_bytes_ = 4;
    uint64_t upload_frame_ = 0;
};

}  // namespace rparticle::runtime
