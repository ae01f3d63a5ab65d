#include "vulkan/texture.h"

#include "core/asset.h"
#include "core/asset_check.h"
#include "rpfx/container.h"

namespace rparticle::runtime {

rp_result Texture::create(const Device& device, const rpfx::Texture& stored) {
    size_ = {stored.width(), stored.height()};
    levels_ = rpfx::mip_levels(size_.width, size_.height);
    if (std::max(size_.width, size_.height) > device.limits.maxImageDimension2D) {
        return device.services.errors.fail(RP_ERROR_LIMIT, "a texture is %ux%u, and this device takes %u a side",
                                           size_.width, size_.height, device.limits.maxImageDimension2D);
    }
    layers_ = stored.layers();
    texel_bytes_ = texel_bytes(stored);
    const bool is_cube = stored.shape() == rpfx::TextureShape::Cube;
    if (layers_ > device.limits.maxImageArrayLayers || (is_cube && size_.width > device.limits.maxImageDimensionCube))
        return device.services.errors.fail(RP_ERROR_LIMIT, "a flipbook or a cube map is too large for this device");
    constexpr std::array formats = {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R16G16B16A16_SFLOAT};
    constexpr std::array types = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_CUBE};
    return create(device, formats[static_cast<size_t>(stored.format())], types[static_cast<size_t>(stored.shape())],
                  span_of(stored.texels()));
}

rp_result Texture::create_blank(const Device& device) {
    return create(device, VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_VIEW_TYPE_2D, std::array<uint8_t, 4>{});
}

rp_result Texture::create(const Device& device, VkFormat format, VkImageViewType type,
                          std::span<const uint8_t> texels) {
    const VkImageCreateFlags flags = type == VK_IMAGE_VIEW_TYPE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .flags = flags,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = format,
                                  .extent = {size_.width, size_.height, 1},
                                  .mipLevels = levels_,
                                  .arrayLayers = layers_,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    RP_TRY(device.create(device.vkCreateImage, device.vkDestroyImage, image, image_, "make a texture"));
    VkMemoryRequirements needs{};
    device.vkGetImageMemoryRequirements(device.handle, *image_, &needs);
    RP_TRY(device.allocate(needs, Memory::Device, memory_));
    RP_TRY(device.check(device.vkBindImageMemory(device.handle, *image_, *memory_, 0), "bind a texture"));
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = *image_,
                                     .viewType = type,
                                     .format = image.format,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels_, 0, layers_}};
    RP_TRY(device.create(device.vkCreateImageView, device.vkDestroyImageView, view, view_, "make a texture's view"));
    RP_TRY(device.create_buffer(texels.size(), Memory::Upload, staging_));
    std::ranges::copy(texels, staging_.mapped);
    return RP_OK;
}

void Texture::prepare(const Device& device) {
    if (upload_frame_ == 0) {
        record_upload(device);
        upload_frame_ = device.frame;
    } else if (device.frame >= upload_frame_ + device.frames_in_flight) {
        staging_.buffer.reset();
        staging_.memory.reset();
    }
}

void Texture::record_upload(const Device& device) const {
    VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                 .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                 .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .image = *image_,
                                 .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels_, 0, layers_}};
    device.vkCmdPipelineBarrier(device.commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                                0, nullptr, 0, nullptr, 1, &barrier);
    VkDeviceSize offset = 0;
    for (uint32_t level = 0; level < levels_; ++level) {
        const VkBufferImageCopy copy{
            .bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, layers_},
            .imageExtent = {rpfx::mip_side(size_.width, level), rpfx::mip_side(size_.height, level), 1}};
        device.vkCmdCopyBufferToImage(device.commands, *staging_.buffer, *image_, barrier.newLayout, 1, &copy);
        offset += VkDeviceSize{texel_bytes_} * layers_ * copy.imageExtent.width * copy.imageExtent.height;
    }
    barrier.srcAccessMask = std::exchange(barrier.dstAccessMask, VK_ACCESS_SHADER_READ_BIT);
    barrier.oldLayout = std::exchange(barrier.newLayout, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    device.vkCmdPipelineBarrier(device.commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                    VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                0, 0, nullptr, 0, nullptr, 1, &barrier);
}

}  // namespace rparticle::runtime
