#include "stage/backdrop.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "shaders/backdrop_frag.h"

namespace rparticle {
namespace {

constexpr float checker_rows = 18;

struct Light {
    Point position;
    float range;
    Color color;
    float padding;
};

/// As in shaders/backdrop.frag.
struct Uniforms {
    Matrix sight_from_clip;
    Matrix shadow_from_world;
    Point eye;
    uint32_t orthographic;
    Color background;
    float grid_spacing;
    Color checker;
    float checker_pixels;
    Color zenith;
    uint32_t has_landscape;
    Color horizon;
    uint32_t has_shadows;
    Color ground;
    float view_height;
    Color ground_albedo;
    uint32_t light_count;
    Color shade;
    float fog_start;
    Color fog_color;
    float fog_density;
    std::array<Light, RP_VK_MAX_VIEW_LIGHTS> lights;
};

/// The power of ten that shows a handful of squares across the view.
float grid_spacing(const Camera& camera) {
    return std::pow(10.0F, std::floor(std::log10(view_height(camera) / 2.2F)));
}

/// The share of the ground's light that is left in a shadow.
Color shade(const rp_vk_view& view) {
    Color share{};
    for (size_t c = 0; c < share.size(); ++c) {
        const float all = view.sky_color[c] + view.sun_color[c] * std::max(view.sun_direction[1], 0.0F);
        share[c] = all > 0 ? view.sky_color[c] / all : 1;
    }
    return share;
}

}  // namespace

Backdrop::Backdrop(const Gpu& gpu)
    : uniforms_(gpu, sizeof(Uniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT),
      no_shadow_map_(gpu, {1, 1}, depth_format),
      pass_(gpu, {.spirv = backdrop_frag,
                  .inputs = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}}) {}

void Backdrop::record(VkCommandBuffer commands, const Target& scene, const Camera& camera, const Scenery& scenery,
                      const rp_vk_view& view, const Target* shadow_map) const {
    const Landscape landscape = scenery.landscape.value_or(Landscape());
    const float picture_height = view.viewport.height / view.pixel_size;
    Uniforms uniforms{
        .sight_from_clip = matrices_of(camera, view.viewport.width / view.viewport.height).sight_from_clip,
        .shadow_from_world = std::to_array(view.shadow_from_world),
        .eye = camera.eye,
        .orthographic = camera.orthographic_height ? 1U : 0U,
        .background = scenery.background,
        .grid_spacing = scenery.grid ? grid_spacing(camera) : 0,
        .checker = scenery.checker.value_or(scenery.background),
        .checker_pixels = std::ceil(picture_height / checker_rows) * view.pixel_size,
        .zenith = landscape.zenith,
        .has_landscape = scenery.landscape ? 1U : 0U,
        .horizon = landscape.horizon,
        .has_shadows = shadow_map != nullptr ? 1U : 0U,
        .ground = landscape.ground,
        .view_height = view_height(camera),
        .ground_albedo = landscape.ground_albedo,
        .light_count = view.light_count,
        .shade = shade(view),
        .fog_start = scenery.fog_start,
        .fog_color = scenery.fog_color,
        .fog_density = scenery.fog_density};
    for (uint32_t i = 0; i < view.light_count; ++i) {
        const rp_light& light = view.lights[i];
        uniforms.lights[i] = {std::to_array(light.position), light.range, std::to_array(light.color)};
    }
    std::memcpy(uniforms_.bytes, &uniforms, sizeof uniforms);
    pass_.record(
        commands, scene, {(shadow_map != nullptr ? *shadow_map : no_shadow_map_).as_texture, uniforms_.as_uniforms},
        {view.pixel_size, std::round(view.viewport.width * (camera.whole_widths - 1 + camera.part_shift) / 2)});
}

}  // namespace rparticle
