#include "stage/screen_pass.h"

#include "shaders/screen_vert.h"

namespace rparticle {
namespace {

VkPipeline make_pipeline(const Gpu& gpu, const ScreenPass::Description& description, VkPipelineLayout layout) {
    Cleanups modules;
    const auto stage = [&](VkShaderStageFlagBits kind,
                           std::span<const uint32_t> spirv) -> VkPipelineShaderStageCreateInfo {
        VkShaderModule module =
            modules.create(gpu.device, vkCreateShaderModule, vkDestroyShaderModule,
                           {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, spirv.size_bytes(), spirv.data()});
        return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, module, "main"};
    };
    const std::array stages = {stage(VK_SHADER_STAGE_VERTEX_BIT, screen_vert),
                               stage(VK_SHADER_STAGE_FRAGMENT_BIT, description.spirv)};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                          nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       nullptr, 0, VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState attachment{.blendEnable = description.blends ? VK_TRUE : VK_FALSE,
                                                         .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
                                                         .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                         .colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &attachment};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   states.size(), states.data()};
    const VkPipelineRenderingCreateInfo rendering{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1,
                                                  &description.format};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check_vulkan(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
                 "build a pipeline");
    return pipeline;
}

}  // namespace

ScreenPass::ScreenPass(const Gpu& gpu, const Description& description) {
    std::vector<VkDescriptorSetLayout> sets;
    sets.reserve(description.inputs.size());
    for (const VkDescriptorType type : description.inputs) sets.push_back(make_set_layout(gpu, type, cleanups_));
    const VkPushConstantRange constants{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(Constants)};
    layout_ = cleanups_.create(gpu.device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                               {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0,
                                static_cast<uint32_t>(sets.size()), sets.data(), 1, &constants});
    pipeline_ = make_pipeline(gpu, description, layout_);
    cleanups_.add([device = gpu.device, this] { vkDestroyPipeline(device, pipeline_, nullptr); });
}

void ScreenPass::record(VkCommandBuffer commands, const Target& target, std::initializer_list<VkDescriptorSet> inputs,
                        const Constants& constants) const {
    record_pass(commands, {&target}, {}, [&] {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof constants, constants.data());
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0,
                                static_cast<uint32_t>(inputs.size()), inputs.begin(), 0, nullptr);
        vkCmdDraw(commands, 3, 1, 0, 0);
    });
}

}  // namespace rparticle
