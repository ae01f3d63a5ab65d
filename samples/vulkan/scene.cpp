#include "scene.h"

#include <glm/gtc/matrix_transform.hpp>
#include <span>

#include "box_frag.h"
#include "box_vert.h"

namespace {

struct Box {
    glm::mat4 clip_from_box;
    glm::vec4 color;
};

constexpr VkPushConstantRange constants{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Box)};

}  // namespace

Scene::Scene(Window& window)
    : layout_(window.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 0, nullptr, 1, &constants})) {
    const auto stage = [&](VkShaderStageFlagBits kind, std::span<const uint32_t> code) {
        VkShaderModule shader =
            window.create(vkCreateShaderModule, vkDestroyShaderModule,
                          {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(), code.data()});
        return VkPipelineShaderStageCreateInfo{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, shader, "main"};
    };
    const std::array stages = {stage(VK_SHADER_STAGE_VERTEX_BIT, box_vert),
                               stage(VK_SHADER_STAGE_FRAGMENT_BIT, box_frag)};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                          nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       nullptr, 0, VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, nullptr, 0, VK_TRUE, VK_TRUE, VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 15};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &opaque};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2,
                                                   states.data()};
    const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            nullptr,
                                            0,
                                            2,
                                            stages.data(),
                                            &input,
                                            &assembly,
                                            nullptr,
                                            &viewport,
                                            &raster,
                                            &samples,
                                            &depth,
                                            &blend,
                                            &dynamic,
                                            layout_,
                                            window.render_pass};
    check(vkCreateGraphicsPipelines(window.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
    window.cleanups.emplace_back(
        [device = window.device, made = pipeline_] { vkDestroyPipeline(device, made, nullptr); });
}

void Scene::draw(VkCommandBuffer commands, const glm::mat4& clip_from_world) const {
    const auto box = [&](glm::vec3 middle, glm::vec3 half, glm::vec3 color) {
        const Box drawn{scale(translate(clip_from_world, middle), half), {color, 1}};
        vkCmdPushConstants(commands, layout_, constants.stageFlags, 0, sizeof drawn, &drawn);
        vkCmdDraw(commands, 36, 1, 0, 0);
    };
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    box({0, -0.1F, 0}, {6, 0.1F, 4}, {0.03F, 0.035F, 0.04F});
    box({-1.2F, 0.5F, 0}, {0.7F, 0.5F, 0.7F}, {0.1F, 0.11F, 0.12F});
    box({1.6F, 0.25F, 0.3F}, {0.6F, 0.25F, 0.9F}, {0.1F, 0.11F, 0.12F});
}
