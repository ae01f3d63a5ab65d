#include "vulkan/vulkan_drawing.h"

#include "rpfx/container.h"

namespace rparticle::runtime {
namespace {

VkPipelineColorBlendAttachmentState blend_state(rpfx::Blend blend) {
    const bool adds = blend == rpfx::Blend::Add;
    const VkBlendFactor kept = adds ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return {.blendEnable = VK_TRUE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = kept,
            .srcAlphaBlendFactor = adds ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = kept,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

}  // namespace

VulkanDrawing::VulkanDrawing(const Pool& pool, const Device& device)
    : pool_(pool),
      device_(device),
      simulation_(pool.backend() == RP_BACKEND_VULKAN ? static_cast<VulkanSimulation*>(pool.simulation.get())
                                                      : nullptr),
      upload_(pool, device) {}

rp_result VulkanDrawing::create() {
    const Asset& asset = pool_.asset();
    uint32_t count = 0;
    for (uint32_t system = 0; system < asset.system_count(); ++system)
        count += size_of(asset.system(system).renderers());
    if (!renderers_.grow(pool_.services().allocator, count)) return pool_.services().errors.out_of_memory();
    if (simulation_ == nullptr) RP_TRY(upload_.create());
    RP_TRY(create_textures());
    RP_TRY(device_.create_descriptor_pool(0, count, descriptors_));

    Renderer* renderer = renderers_.data();
    for (uint32_t system = 0; system < asset.system_count(); ++system) {
        for (uint32_t index = 0; index < size_of(asset.system(system).renderers()); ++index, ++renderer) {
            renderer->system = system;
            renderer->index = index;
            RP_TRY(create_pipeline(*renderer));
            RP_TRY(bind_textures(*renderer));
        }
    }
    return RP_OK;
}

rp_result VulkanDrawing::create_textures() {
    const auto* textures = pool_.asset().root().textures();
    if (!textures_.grow(pool_.services().allocator, size_of(textures))) return pool_.services().errors.out_of_memory();
    for (uint32_t i = 0; i < textures_.size(); ++i) RP_TRY(textures_[i].create(device_, *textures->Get(i)));
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = VK_FILTER_LINEAR,
                                   .minFilter = VK_FILTER_LINEAR,
                                   .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                   .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .maxLod = VK_LOD_CLAMP_NONE};
    return device_.create(device_.vkCreateSampler, device_.vkDestroySampler, info, sampler_, "make a sampler");
}

rp_result VulkanDrawing::create_pipeline(Renderer& renderer) const {
    Handle<VkShaderModule> vertex;
    Handle<VkShaderModule> pixel;
    RP_TRY(device_.create_shader(span_of(stored(renderer).vertex_spirv()), vertex));
    RP_TRY(device_.create_shader(span_of(stored(renderer).pixel_spirv()), pixel));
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
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState attachment = blend_state(stored(renderer).blend());
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &attachment};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   states.size(), states.data()};
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = 1,
                                                  .pColorAttachmentFormats = &device_.color_format};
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
                                            .layout = *device_.layout};
    VkPipeline made = VK_NULL_HANDLE;
    RP_TRY(device_.check(device_.vkCreateGraphicsPipelines(device_.handle, VK_NULL_HANDLE, 1, &info, nullptr, &made),
                         "build a graphics pipeline"));
    renderer.pipeline.adopt(device_.handle, device_.vkDestroyPipeline, made);
    return RP_OK;
}

rp_result VulkanDrawing::bind_textures(Renderer& renderer) const {
    const std::span<const uint32_t> textures = span_of(stored(renderer).textures());
    if (textures.empty()) return RP_OK;
    RP_TRY(device_.allocate_set(*descriptors_, *device_.textures_layout, renderer.textures));
    // Some drivers read every binding of a set, used or not.
    for (uint32_t binding = 0; binding < rpfx::max_renderer_textures; ++binding) {
        const uint32_t texture = textures[binding % textures.size()];
        const VkDescriptorImageInfo image{*sampler_, textures_[texture].view(),
                                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = renderer.textures,
                                         .dstBinding = binding,
                                         .descriptorCount = 1,
                                         .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                         .pImageInfo = &image};
        device_.vkUpdateDescriptorSets(device_.handle, 1, &write, 0, nullptr);
    }
    return RP_OK;
}

void VulkanDrawing::prepare() {
    for (Texture& texture : textures_) texture.prepare(device_);
    if (pool_.used_slots() == 0) return;
    if (simulation_ != nullptr) {
        simulation_->prepare_draw();
    } else {
        upload_.prepare_draw();
    }
    prepared_frame_ = device_.frame;
}

void VulkanDrawing::draw() const {
    if (prepared_frame_ != device_.frame) return;
    for (const Renderer& renderer : renderers_) {
        const std::array sets = {
            simulation_ != nullptr ? simulation_->buffers(renderer.system) : upload_.buffers(renderer.system),
            renderer.textures};
        device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *renderer.pipeline);
        device_.vkCmdBindDescriptorSets(device_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *device_.layout, 0,
                                        renderer.textures == VK_NULL_HANDLE ? 1 : 2, sets.data(), 0, nullptr);
        if (simulation_ != nullptr) {
            simulation_->draw(renderer.system, renderer.index);
        } else {
            device_.vkCmdDraw(device_.commands, stored(renderer).vertices_per_particle() * rpfx::page_lanes,
                              upload_.groups(renderer.system), 0, 0);
        }
    }
}

}  // namespace rparticle::runtime
