#include "vulkan/views.h"

#include <cstring>

namespace rparticle::runtime {

using rpfx::ViewBinding;
using rpfx::Wrap;

namespace {

static_assert(RP_VK_MAX_VIEWS == RP_MAX_VIEWS && RP_VK_MAX_VIEW_LIGHTS == RP_MAX_VIEW_LIGHTS);

rp_view general_view(const rp_vk_view& given) {
    const auto if_given = [](const rp_vk_image& image, uint32_t bit) { return image.view != VK_NULL_HANDLE ? bit : 0; };
    rp_view view{.struct_size = sizeof view,
                 .phases = given.phases,
                 .clip_space = RP_CLIP_VULKAN,
                 .viewport = std::bit_cast<rp_viewport>(given.viewport),
                 .pixel_size = given.pixel_size,
                 .scene_images = if_given(given.scene_depth, RP_IMAGE_SCENE_DEPTH) |
                                 if_given(given.scene_color, RP_IMAGE_SCENE_COLOR) |
                                 if_given(given.shadow_map, RP_IMAGE_SHADOW_MAP),
                 .lights = given.lights,
                 .light_count = given.light_count,
                 .fog_start = given.fog_start,
                 .fog_density = given.fog_density,
                 .land_cells = given.land_cells};
    std::ranges::copy(given.view, view.view);
    std::ranges::copy(given.projection, view.projection);
    std::ranges::copy(given.sun_direction, view.sun_direction);
    std::ranges::copy(given.sun_color, view.sun_color);
    std::ranges::copy(given.sky_color, view.sky_color);
    std::ranges::copy(given.ground_color, view.ground_color);
    std::ranges::copy(given.shadow_from_world, view.shadow_from_world);
    std::ranges::copy(given.fog_color, view.fog_color);
    return view;
}

}  // namespace

const char* find_fault(const rp_vk_view& view) {
    return find_fault(general_view(view));
}

rp_result Views::create_sampler(VkFilter filter, Wrap wrap, Handle<VkSampler>& sampler) const {
    constexpr std::array modes = {VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                  VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = modes[wrap_along(Wrap::RepeatX, wrap)],
        .addressModeV = modes[wrap_along(Wrap::RepeatY, wrap)],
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
    RP_TRY(device_.create_buffer(layout.size(), Memory::Stream, buffer_));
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
    rpfx::ViewConstants constants{};
    const ViewFacts facts = describe_view(general_view(given), device_.services, constants);
    const auto bind = [&](ViewBinding binding, rp_vk_image image, VkSampler sampler) {
        if (image.view == VK_NULL_HANDLE) image = {blank_.view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        device_.write_binding(copy.set, static_cast<uint32_t>(binding), {sampler, image.view, image.layout});
    };
    bind(ViewBinding::SceneDepth, given.scene_depth, *nearest_);
    bind(ViewBinding::SceneColor, given.scene_color, sampler(Wrap::Clamp));
    bind(ViewBinding::ShadowMap, given.shadow_map, *nearest_);
    std::memcpy(buffer_.at<uint8_t>(copy.constants), &constants, sizeof constants);

    views_[count_++] = {facts.sight,
                        facts.phases & phases_of(device_.targets[given.target]),
                        facts.depth_is_reversed ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL,
                        facts.front_is_clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
                        copy.set,
                        given.target,
                        facts.land_cells};
}

}  // namespace rparticle::runtime
