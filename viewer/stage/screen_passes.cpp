#include "stage/screen_passes.h"

#include "shaders/screen_vert.h"

namespace rparticle {
namespace {

constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

VkImageMemoryBarrier transition(const Target& target, VkImageLayout from, VkImageLayout to) {
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .oldLayout = from,
            .newLayout = to,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = target.image,
            .subresourceRange = whole_image};
}

/// A still picture has few passes, so each simply waits for all before it.
void wait_for_all(VkCommandBuffer commands, const VkImageMemoryBarrier* image) {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                              VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &all,
                         0, nullptr, image == nullptr ? 0 : 1, image);
}

}  // namespace

ScreenPasses::ScreenPasses(const Gpu& gpu) : gpu_(gpu) {
    sampler_ = cleanups_.create(gpu.device, vkCreateSampler, vkDestroySampler,
                                {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                 .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE});
    const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                               VK_SHADER_STAGE_FRAGMENT_BIT};
    set_layout_ = cleanups_.create(gpu.device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                   {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &binding});
    const VkDescriptorPoolSize size{binding.descriptorType, max_targets};
    descriptors_ = cleanups_.create(gpu.device, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                    {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, max_targets, 1, &size});
    const std::array sets = {set_layout_, set_layout_};
    const VkPushConstantRange constants{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(ScreenConstants)};
    layout_ = cleanups_.create(
        gpu.device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
        {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, sets.size(), sets.data(), 1, &constants});
}

VkDeviceMemory ScreenPasses::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    return cleanups_.create(
        gpu_.device, vkAllocateMemory, vkFreeMemory,
        {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, gpu_.memory_type(needs.memoryTypeBits, flags)});
}

Target ScreenPasses::make_target(VkExtent2D size, VkFormat format) {
    Target target{.size = size};
    target.image = cleanups_.create(
        gpu_.device, vkCreateImage, vkDestroyImage,
        {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
         .imageType = VK_IMAGE_TYPE_2D,
         .format = format,
         .extent = {size.width, size.height, 1},
         .mipLevels = 1,
         .arrayLayers = 1,
         .samples = VK_SAMPLE_COUNT_1_BIT,
         .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(gpu_.device, target.image, &needs);
    check_vulkan(vkBindImageMemory(gpu_.device, target.image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0),
                 "bind a target");
    target.view = cleanups_.create(gpu_.device, vkCreateImageView, vkDestroyImageView,
                                   {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                    nullptr,
                                    0,
                                    target.image,
                                    VK_IMAGE_VIEW_TYPE_2D,
                                    format,
                                    {},
                                    whole_image});

    const VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, descriptors_, 1,
                                          &set_layout_};
    check_vulkan(vkAllocateDescriptorSets(gpu_.device, &set, &target.as_texture), "allocate a descriptor set");
    const VkDescriptorImageInfo image{sampler_, target.view, VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = target.as_texture,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                     .pImageInfo = &image};
    vkUpdateDescriptorSets(gpu_.device, 1, &write, 0, nullptr);
    return target;
}

VkPipeline ScreenPasses::make_pipeline(std::span<const uint32_t> pixel_spirv, VkFormat format, bool adds) {
    Cleanups modules;
    const auto stage = [&](VkShaderStageFlagBits kind,
                           std::span<const uint32_t> spirv) -> VkPipelineShaderStageCreateInfo {
        VkShaderModule module =
            modules.create(gpu_.device, vkCreateShaderModule, vkDestroyShaderModule,
                           {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, spirv.size_bytes(), spirv.data()});
        return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, module, "main"};
    };
    const std::array stages = {stage(VK_SHADER_STAGE_VERTEX_BIT, screen_vert),
                               stage(VK_SHADER_STAGE_FRAGMENT_BIT, pixel_spirv)};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                          nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       nullptr, 0, VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState attachment{.blendEnable = adds ? VK_TRUE : VK_FALSE,
                                                         .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                         .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                         .colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &attachment};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   states.size(), states.data()};
    const VkPipelineRenderingCreateInfo rendering{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1,
                                                  &format};
    const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            &rendering,
                                            0,
                                            stages.size(),
                                            stages.data(),
                                            &input,
                                            &assembly,
                                            nullptr,
                                            &viewport,
                                            &raster,
                                            &samples,
                                            nullptr,
                                            &blend,
                                            &dynamic,
                                            layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check_vulkan(vkCreateGraphicsPipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
                 "build a pipeline");
    cleanups_.add([device = gpu_.device, pipeline] { vkDestroyPipeline(device, pipeline, nullptr); });
    return pipeline;
}

std::pair<VkBuffer, const uint8_t*> ScreenPasses::make_download(VkDeviceSize size) {
    VkBuffer buffer =
        cleanups_.create(gpu_.device, vkCreateBuffer, vkDestroyBuffer,
                         {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(gpu_.device, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    void* mapped = nullptr;
    check_vulkan(vkBindBufferMemory(gpu_.device, buffer, memory, 0), "bind a buffer");
    check_vulkan(vkMapMemory(gpu_.device, memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
    return {buffer, static_cast<const uint8_t*>(mapped)};
}

void ScreenPasses::begin(VkCommandBuffer commands, const Target& target, bool clear) {
    const VkImageMemoryBarrier discard = transition(target, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    wait_for_all(commands, clear ? &discard : nullptr);
    const VkRenderingAttachmentInfo attachment{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = target.view,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
        .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD};
    const VkRect2D area{{}, target.size};
    const VkRenderingInfo rendering{VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, area, 1, 0, 1, &attachment};
    vkCmdBeginRendering(commands, &rendering);
    const VkViewport viewport{0, 0, static_cast<float>(target.size.width), static_cast<float>(target.size.height),
                              0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
}

void ScreenPasses::draw(VkCommandBuffer commands, VkPipeline pipeline, const ScreenConstants& constants,
                        std::initializer_list<const Target*> inputs) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof constants, &constants);
    uint32_t set = 0;
    for (const Target* input : inputs) {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, set++, 1, &input->as_texture, 0,
                                nullptr);
    }
    vkCmdDraw(commands, 3, 1, 0, 0);
}

void ScreenPasses::download(VkCommandBuffer commands, const Target& target, VkBuffer buffer) {
    const VkImageMemoryBarrier readable =
        transition(target, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    wait_for_all(commands, &readable);
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {target.size.width, target.size.height, 1}};
    vkCmdCopyImageToBuffer(commands, target.image, readable.newLayout, buffer, 1, &copy);
    const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                  VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
}

}  // namespace rparticle
