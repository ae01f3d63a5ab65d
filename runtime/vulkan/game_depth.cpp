#include "vulkan/game_depth.h"

#include "rpfx/container.h"
#include "rpfx/drawing.h"

namespace rparticle::runtime {

static_assert(rpfx::depth_image_binding < rpfx::max_renderer_textures);

rp_result GameDepth::create() {
    if (objects_) return RP_OK;
    Owned<Objects> made = make_owned<Objects>(device_.services.allocator);
    if (!made) return device_.services.errors.out_of_memory();
    const VkSamplerCreateInfo nearest{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    RP_TRY(device_.create(device_.vkCreateSampler, device_.vkDestroySampler, nearest, made->sampler, "make a sampler"));
    RP_TRY(made->blank.create_blank(device_));
    RP_TRY(device_.create_descriptor_pool({.textures = device_.frames_in_flight + 1}, made->descriptors));
    for (uint32_t i = 0; i <= device_.frames_in_flight; ++i) {
        VkDescriptorSet& set = i == device_.frames_in_flight ? made->blank_set : made->sets[i];
        RP_TRY(device_.allocate_set(*made->descriptors, *device_.textures_layout, set));
        // Some drivers read every binding of a set, used or not.
        for (uint32_t binding = 0; binding < rpfx::max_renderer_textures; ++binding) {
            device_.write_binding(set, binding,
                                  {*made->sampler, made->blank.view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
        }
    }
    objects_ = std::move(made);
    return RP_OK;
}

void GameDepth::set(const rp_vk_image& image, const rpfx::DepthCamera& camera) {
    frame_ = device_.frame;
    camera_ = camera;
    device_.write_binding(current_set(), rpfx::depth_image_binding, {*objects_->sampler, image.view, image.layout});
}

void GameDepth::bind(PoolInputs& inputs) {
    objects_->blank.prepare(device_);
    inputs.set_depth_camera(is_current() ? &camera_ : nullptr);
    device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, rpfx::texture_set,
                     is_current() ? current_set() : objects_->blank_set);
}

}  // namespace rparticle::runtime
