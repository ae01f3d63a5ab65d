#include "vulkan/views.h"

#include <cstring>

#include "vulkan/view_constants.h"

namespace rparticle::runtime {

using rpfx::ViewBinding;
using rpfx::Wrap;

static_assert(rpfx::max_view_lights == RP_VK_MAX_VIEW_LIGHTS);

rp_result Views::create_sampler(VkFilter filter, Wrap wrap, Handle<VkSampler>& sampler) const {
    const auto mode = [&](Wrap along) {
        if (wrap == Wrap::Mirror) return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
        return wrap == Wrap::Repeat || wrap == along ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                                                     : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    };
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = mode(Wrap::RepeatX),
        .addressModeV = mode(Wrap::RepeatY),
        .maxLod = VK_LOD_CLAMP_NONE};
    return device_.create(device_.vkCreateSampler, device_.vkDestroySampler, info, sampler, "make a sampler");
}

rp_result Views::create() {
    for (size_t wrap = 0; wrap < samplers_.size(); ++wrap)
        RP_TRY(create_sampler(VK_FILTER_LINEAR, static_cast<Wrap>(wrap), samplers_[wrap]));
    RP_TRY(create_sampler(VK_FILTER_NEAREST, Wrap::Clamp, nearest_));
    RP_TRY(blank_.create_blank(device_));
    const uint32_t count = device_.frames_in_flight * RP_VK_MAX_VIEWS;
    if (!copies_.grow(device_.services.allocator, count)) return device_.services.errors.out_of_memory();
    RangeLayout layout;
    for (Copy& copy : copies_) copy.constants = layout.take_words(rpfx::words_of<rpfx::ViewConstants>);
    RP_TRY(device_.create_buffer(layout.size(), Memory::Upload, buffer_));
    RP_TRY(device_.create_descriptor_pool({.views = count}, descriptors_));
    for (Copy& copy : copies_) {
        RP_TRY(device_.allocate_set(*descriptors_, *device_.view_layout, copy.set));
        device_.write_binding(copy.set, 0, buffer_, copy.constants, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
    }
    return RP_OK;
}

void Views::begin() {
    blank_.prepare(device_);
    count_ = 0;
    frame_ = device_.frame;
}

void Views::add(const rp_vk_view& given) {
    const Copy& copy = copies_[device_.frame % device_.frames_in_flight * RP_VK_MAX_VIEWS + count_];
    rpfx::ViewConstants constants = view_constants(given);
    const auto bind = [&](ViewBinding binding, rp_vk_image image, VkSampler sampler) {
        if (image.view != VK_NULL_HANDLE) constants.given |= bit(binding);
        if (image.view == VK_NULL_HANDLE) image = {blank_.view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        device_.write_binding(copy.set, static_cast<uint32_t>(binding), {sampler, image.view, image.layout});
    };
    bind(ViewBinding::SceneDepth, given.scene_depth, *nearest_);
    bind(ViewBinding::SceneColor, given.scene_color, sampler(Wrap::Clamp));
    bind(ViewBinding::ShadowMap, given.shadow_map, *nearest_);
    std::memcpy(buffer_.at<uint8_t>(copy.constants), &constants, sizeof constants);

    const auto& [x, y, z, w] = constants.depth_terms;
    const float* projection = given.projection;
    const float handedness = (projection[0] * projection[5] - projection[1] * projection[4]) * given.viewport.height;
    views_[count_++] = {{constants.eye, {-given.view[2], -given.view[6], -given.view[10]}},
                        given.phases == 0 ? uint32_t{RP_VK_PHASE_ALL} : given.phases,
                        y * z > x * w ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_GREATER_OR_EQUAL,
                        handedness < 0 ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
                        copy.set};
}

}  // namespace rparticle::runtime
