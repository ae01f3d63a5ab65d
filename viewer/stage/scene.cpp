#include "stage/scene.h"

#include "stage/views.h"

namespace rparticle {
namespace {

constexpr uint32_t camera_index = 0;
constexpr uint32_t sun_index = 1;

rp_vk_image image_of(const std::unique_ptr<Target>& target) {
    return target ? rp_vk_image{target->view, VK_IMAGE_LAYOUT_GENERAL} : rp_vk_image{};
}

}  // namespace

void Scene::resize(VkExtent2D picture_size, uint32_t samples, Detail detail) {
    for (auto* target : {&color_, &depth_, &color_copy_, &depth_copy_, &shadow_map_}) target->reset();
    samples_ = samples;
    detail_ = detail;
    color_ = std::make_unique<Target>(gpu_, VkExtent2D{picture_size.width * samples, picture_size.height * samples},
                                      scene_format);
    depth_ = std::make_unique<Target>(gpu_, color_->size, depth_format);
}

void Scene::prepare(const Host& host, const Scenery& scenery) {
    rp_vk_needs needs{sizeof needs};
    host.check(rp_vk_get_needs(host.context(), &needs));
    phases_ = needs.phases;
    const auto keep = [&](std::unique_ptr<Target>& target, bool needed, VkExtent2D size, VkFormat format) {
        if (!needed) target.reset();
        if (needed && !target) target = std::make_unique<Target>(gpu_, size, format);
    };
    const bool has_solids = (phases_ & RP_PHASE_OPAQUE) != 0;
    const bool has_ground = scenery.landscape && !scenery.transparent;
    const bool has_shadows =
        scenery.shadows && scenery.sun_color != Color{} && has_solids && (needs.shadow_map != 0 || has_ground);
    keep(color_copy_, (phases_ & RP_PHASE_REFRACTING) != 0, color_->size, scene_format);
    keep(depth_copy_, has_solids && needs.scene_depth != 0, color_->size, depth_format);
    keep(shadow_map_, has_shadows, {detail_.shadow_side, detail_.shadow_side}, depth_format);
}

const Target& Scene::record(VkCommandBuffer commands, const Host& host, const Camera& camera,
                            const Scenery& scenery) const {
    const std::vector<rp_light> lights = choose_lights(host, camera);
    std::array<rp_vk_view, 2> views{};
    rp_vk_view& view = views[camera_index] = camera_view(camera, scenery, color_->viewport());
    view.pixel_size = static_cast<float>(samples_);
    view.scene_color = image_of(color_copy_);
    view.scene_depth = image_of(depth_copy_);
    view.lights = lights.data();
    view.light_count = static_cast<uint32_t>(lights.size());
    if (shadow_map_) {
        const float aspect = camera.whole_widths * view.viewport.width / view.viewport.height;
        views[sun_index] = sun_view(camera, aspect, scenery, shadow_map_->viewport());
        views[sun_index].target = host.shadow_target();
        give_shadows(view, views[sun_index], *shadow_map_);
    }
    for (rp_vk_view& each : views) each.land_cells = detail_.land_cells;
    host.check(rp_vk_prepare_draw(host.context(), views.data(), shadow_map_ ? 2 : 1));

    const auto draw = [&](uint32_t index, rp_phase phase, const Attachment& color, const Attachment& depth) {
        record_pass(commands, color, depth, [&] { host.check(rp_vk_draw(host.context(), index, phase)); });
    };
    if (shadow_map_) draw(sun_index, RP_PHASE_OPAQUE, {}, {shadow_map_.get(), 1.0F});
    if (!scenery.transparent) backdrop_.record(commands, *color_, camera, scenery, view, shadow_map_.get());
    draw(camera_index, RP_PHASE_OPAQUE, {color_.get(), scenery.transparent ? std::optional(0.0F) : std::nullopt},
         {depth_.get(), camera.reversed_depth ? 0.0F : 1.0F});
    if (depth_copy_) record_copy(commands, *depth_, *depth_copy_);
    if ((phases_ & RP_PHASE_TRANSLUCENT) != 0) draw(camera_index, RP_PHASE_TRANSLUCENT, {color_.get()}, {depth_.get()});
    if (color_copy_) {
        record_copy(commands, *color_, *color_copy_);
        draw(camera_index, RP_PHASE_REFRACTING, {color_.get()}, {depth_.get()});
    }
    return *color_;
}

}  // namespace rparticle
