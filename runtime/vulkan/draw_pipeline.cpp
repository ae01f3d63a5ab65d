#include "vulkan/draw_pipeline.h"

#include "vulkan/views.h"

namespace rparticle::runtime {
namespace {

VkPipelineColorBlendAttachmentState blend_state(const rpfx::Renderer& renderer) {
    constexpr std::array factors = {VK_BLEND_FACTOR_ZERO, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                    VK_BLEND_FACTOR_DST_COLOR};
    const rp_blend blend = blend_of(renderer);
    return {.blendEnable = renderer.blend() == rpfx::Blend::Opaque ? VK_FALSE : VK_TRUE,
            .srcColorBlendFactor = factors[blend.source_color],
            .dstColorBlendFactor = factors[blend.target_color],
            .srcAlphaBlendFactor = factors[blend.source_alpha],
            .dstAlphaBlendFactor = factors[blend.target_alpha],
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

VkCullModeFlags cull_mode(rpfx::Sides sides) {
    if (sides == rpfx::Sides::Both) return VK_CULL_MODE_NONE;
    return sides == rpfx::Sides::Front ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_FRONT_BIT;
}

rp_result build(const Device& device, const rp_vk_target& target, const rpfx::Renderer& renderer,
                Handle<VkPipeline>& pipeline) {
    Handle<VkShaderModule> vertex;
    Handle<VkShaderModule> pixel;
    RP_TRY(device.create_shader(span_of(renderer.vertex_spirv()), vertex));
    RP_TRY(device.create_shader(span_of(renderer.pixel_spirv()), pixel));
    const std::array<VkPipelineShaderStageCreateInfo, 2> stages = {{
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VK_SHADER_STAGE_VERTEX_BIT, *vertex, "main"},
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VK_SHADER_STAGE_FRAGMENT_BIT, *pixel, "main"},
    }};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = cull_mode(renderer.sides()),
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = target.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = target.depth_format == VK_FORMAT_UNDEFINED ? VK_FALSE : VK_TRUE,
        .depthWriteEnable = renderer.blend() == rpfx::Blend::Opaque ? VK_TRUE : VK_FALSE};
    const uint32_t colors = target.color_format == VK_FORMAT_UNDEFINED ? 0 : 1;
    const VkPipelineColorBlendAttachmentState attachment = blend_state(renderer);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colors,
                                                    .pAttachments = &attachment};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_FRONT_FACE,
                               VK_DYNAMIC_STATE_DEPTH_COMPARE_OP};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   states.size(), states.data()};
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = colors,
                                                  .pColorAttachmentFormats = &target.color_format,
                                                  .depthAttachmentFormat = target.depth_format,
                                                  .stencilAttachmentFormat = target.stencil_format};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = target.render_pass == VK_NULL_HANDLE ? &rendering : nullptr,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = *device.layout,
                                            .renderPass = target.render_pass,
                                            .subpass = target.subpass};
    VkPipeline made = VK_NULL_HANDLE;
    RP_TRY(
        device.check(device.vkCreateGraphicsPipelines(device.handle, device.pipeline_cache, 1, &info, nullptr, &made),
                     "build a graphics pipeline"));
    pipeline.adopt(device.handle, device.vkDestroyPipeline, made);
    return RP_OK;
}

}  // namespace

rp_result create_draw_pipeline(const Device& device, uint32_t target, const rpfx::Renderer& renderer,
                               SharedPipeline& pipeline) {
    const std::array state = {target, static_cast<uint32_t>(renderer.blend()), static_cast<uint32_t>(renderer.sides()),
                              static_cast<uint32_t>(phase_of(renderer))};
    return device.pipelines.share(
        device.services, {state, span_of(renderer.vertex_spirv()), span_of(renderer.pixel_spirv())}, pipeline,
        [&](Handle<VkPipeline>& made) { return build(device, device.targets[target], renderer, made); });
}

}  // namespace rparticle::runtime
