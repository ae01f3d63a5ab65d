#include "vulkan/texture.h"

#include "core/asset.h"
#include "rpfx/container.h"

namespace rparticle::runtime {

rp_result Texture::create(const Device& device, const rpfx::Texture& stored) {
    size_ = {stored.width(), stored.height()};
    levels_ = rpfx::mip_levels(size_.width, size_.height);
    if (std::max(size_.width, size_.height) > device.limits.maxImageDimension2D) {
        return device.services.errors.fail(RP_ERROR_LIMIT, "a texture is %ux%u, and this device takes %u a side",
                                           size_.width, size_.height, device.limits.maxImageDimension2D);
    }
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = VK_FORMAT_R8G8B8A8_SRGB,
                                  .extent = {size_.width, size_.height, 1},
                                  .mipLevels = levels_,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    RP_TRY(device.create(device.vkCreateImage, device.vkDestroyImage, image, image_, "make a texture"));
    VkMemoryRequirements needs{};
    device.vkGetImageMemoryRequirements(device.handle, *image_, &needs);
    RP_TRY(device.allocate(needs, Memory::Device, memory_));
    RP_TRY(device.check(device.vkBindImageMemory(device.handle, *image_, *memory_, 0), "bind a texture"));
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = *image_,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = image.format,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels_, 0, 1}};
    RP_TRY(device.create(device.vkCreateImageView, device.vkDestroyImageView, view, view_, "make a texture's view"));
    RP_TRY(device.create_buffer(size_of(stored.texels()), Memory::Upload, staging_));
    std::ranges::copy(span_of(stored.texels()), staging_.mapped);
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
                                 .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels_, 0, 1}};
    device.vkCmdPipelineBarrier(device.commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                                0, nullptr, 0, nullptr, 1, &barrier);
    VkDeviceSize offset = 0;
    for (uint32_t level = 0; level < levels_; ++level) {
        const VkBufferImageCopy copy{
            .bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
            .imageExtent = {rpfx::mip_side(size_.width, level), rpfx::mip_side(size_.height, level), 1}};
        device.vkCmdCopyBufferToImage(device.commands, *staging_.buffer, *image_, barrier.newLayout, 1, &copy);
        offset += VkDeviceSize{4} * copy.imageExtent.width * copy.imageExtent.height;
    }
    barrier.srcAccessMask = std::exchange(barrier.dstAccessMask, VK_ACCESS_SHADER_READ_BIT);
    barrier.oldLayout = std::exchange(barrier.newLayout, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    device.vkCmdPipelineBarrier(device.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                0, 0, nullptr, 0, nullptr, 1, &barrier);
}

}  // namespace rparticle::runtime
