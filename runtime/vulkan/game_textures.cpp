#include "vulkan/game_textures.h"

#include "rpfx/container.h"

namespace rparticle::runtime {
namespace {

template <class Visit>
rp_result each_renderer(const Asset& asset, Visit visit) {
    for (uint32_t system = 0; system < asset.system_count(); ++system) {
        const auto* renderers = asset.system(system).renderers();
        for (uint32_t i = 0; i < size_of(renderers); ++i)
            RP_TRY(visit(size_of(renderers->Get(i)->texture_inputs()) > 0));
    }
    return RP_OK;
}

}  // namespace

rp_result GameTextures::create(const Views& views) {
    Services& services = pool_.services();
    const uint32_t frames = device_.frames_in_flight;
    views_ = &views;
    uint32_t renderers = 0;
    uint32_t named = 0;
    RP_TRY(each_renderer(pool_.asset(), [&](bool has_names) {
        ++renderers;
        named += has_names ? 1 : 0;
        return RP_OK;
    }));
    if (named == 0) return RP_OK;
    if (!images_.grow(services.allocator, size_of(pool_.asset().root().inputs())) ||
        !sets_.grow(services.allocator, size_t{renderers} * frames)) {
        return services.errors.out_of_memory();
    }
    RP_TRY(device_.create_descriptor_pool({.textures = named * frames}, descriptors_));
    VkDescriptorSet* next = sets_.data();
    return each_renderer(pool_.asset(), [&](bool has_names) {
        for (uint32_t frame = 0; frame < frames && has_names; ++frame)
            RP_TRY(device_.allocate_set(*descriptors_, *device_.textures_layout, next[frame]));
        next += frames;
        return RP_OK;
    });
}

void GameTextures::set(uint32_t input, const rp_vk_image& image) const {
    if (input < images_.size()) images_[input] = image;
}

VkDescriptorSet GameTextures::prepare(uint32_t renderer, const rpfx::Renderer& stored, VkDescriptorSet authored) const {
    const std::span<const int32_t> inputs = span_of(stored.texture_inputs());
    const auto is_given = [&](int32_t input) {
        return static_cast<uint32_t>(input) < images_.size() && images_[input].view != VK_NULL_HANDLE;
    };
    if (std::ranges::none_of(inputs, is_given)) return authored;
    VkDescriptorSet set = sets_[size_t{renderer} * device_.frames_in_flight + device_.frame % device_.frames_in_flight];
    if (set == VK_NULL_HANDLE) return authored;
    for (uint32_t binding = 0; binding < rpfx::max_renderer_textures; ++binding) {
        if (binding < inputs.size() && is_given(inputs[binding])) {
            const rp_vk_image& image = images_[inputs[binding]];
            device_.write_binding(set, binding,
                                  {views_->sampler(span_of(stored.wraps())[binding]), image.view, image.layout});
            continue;
        }
        const VkCopyDescriptorSet copy{
            VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, authored, binding, 0, set, binding, 0, 1};
        device_.vkUpdateDescriptorSets(device_.handle, 0, nullptr, 1, &copy);
    }
    return set;
}

}  // namespace rparticle::runtime
