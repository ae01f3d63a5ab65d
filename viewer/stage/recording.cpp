#include "stage/recording.h"

namespace rparticle {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

void wait_for_all(VkCommandBuffer commands, VkPipelineStageFlags stages, VkAccessFlags access) {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, access};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stages, 0, 1, &all, 0, nullptr, 0, nullptr);
}

VkRenderingAttachmentInfo describe(const Attachment& attachment) {
    VkRenderingAttachmentInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
    if (attachment.target == nullptr) return info;
    const float value = attachment.clear.value_or(0);
    info.imageView = attachment.target->view;
    info.imageLayout = general;
    info.loadOp = attachment.clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
    info.clearValue = attachment.target->format == depth_format ? VkClearValue{.depthStencil = {value, 0}}
                                                                : VkClearValue{.color = {{value, value, value, value}}};
    return info;
}

}  // namespace

void record_pass(VkCommandBuffer commands, const Attachment& color, const Attachment& depth,
                 const std::function<void()>& draw) {
    wait_for_all(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    const VkRenderingAttachmentInfo color_info = describe(color);
    const VkRenderingAttachmentInfo depth_info = describe(depth);
    const Target& either = color.target != nullptr ? *color.target : *depth.target;
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {{}, either.size},
                                    .layerCount = 1,
                                    .colorAttachmentCount = color.target == nullptr ? 0U : 1U,
                                    .pColorAttachments = &color_info,
                                    .pDepthAttachment = depth.target == nullptr ? nullptr : &depth_info};
    vkCmdBeginRendering(commands, &rendering);
    const VkViewport viewport = either.viewport();
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &rendering.renderArea);
    draw();
    vkCmdEndRendering(commands);
}

void record_copy(VkCommandBuffer commands, const Target& from, const Target& to) {
    from.change_layout(commands, general, source);
    to.change_layout(commands, general, destination);
    const VkImageSubresourceLayers layer{from.aspect(), 0, 0, 1};
    const VkImageCopy whole{layer, {}, layer, {}, {from.size.width, from.size.height, 1}};
    vkCmdCopyImage(commands, from.image, source, to.image, destination, 1, &whole);
    from.change_layout(commands, source, general);
    to.change_layout(commands, destination, general);
}

void record_download(VkCommandBuffer commands, const Target& from, const HostBuffer& to) {
    from.change_layout(commands, general, source);
    const VkBufferImageCopy whole{.imageSubresource = {from.aspect(), 0, 0, 1},
                                  .imageExtent = {from.size.width, from.size.height, 1}};
    vkCmdCopyImageToBuffer(commands, from.image, source, to.buffer, 1, &whole);
    from.change_layout(commands, source, general);
    wait_for_all(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
}

}  // namespace rparticle
