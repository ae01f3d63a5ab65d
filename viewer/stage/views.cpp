#include "stage/views.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "stage/vectors.h"

namespace rparticle {
namespace {

/// In diagonals of the view at its target.
constexpr float shadow_side = 1.5F;
/// In sides of the shadow map, each way from the target.
constexpr float shadow_depth = 1.5F;

glm::vec3 towards_sun(const Scenery& scenery) {
    const glm::vec3 direction = vector_of(scenery.sun_direction);
    return glm::length(direction) > 0 ? glm::normalize(direction) : glm::vec3(0, 1, 0);
}

rp_vk_view view_through(const Camera& camera, const VkViewport& viewport) {
    const CameraMatrices matrices = matrices_of(camera, viewport.width / viewport.height);
    rp_vk_view view{.struct_size = sizeof view, .viewport = viewport};
    std::ranges::copy(matrices.view, view.view);
    std::ranges::copy(matrices.projection, view.projection);
    return view;
}

}  // namespace

rp_vk_view camera_view(const Camera& camera, const Scenery& scenery, const VkViewport& viewport) {
    rp_vk_view view = view_through(camera, viewport);
    std::ranges::copy(point_of(towards_sun(scenery)), view.sun_direction);
    std::ranges::copy(scenery.sun_color, view.sun_color);
    std::ranges::copy(scenery.sky_color, view.sky_color);
    std::ranges::copy(scenery.ground_color, view.ground_color);
    std::ranges::copy(scenery.fog_color, view.fog_color);
    view.fog_start = scenery.fog_start;
    view.fog_density = scenery.fog_density;
    return view;
}

rp_vk_view sun_view(const Camera& camera, float aspect, const Scenery& scenery, const VkViewport& viewport) {
    const glm::vec3 target = vector_of(camera.target);
    // The second term keeps the sun apart from the target in floats.
    const float side = shadow_side * view_height(camera) * std::hypot(1.0F, aspect) + 1e-4F * glm::length(target);
    const Camera sun{.eye = point_of(target + towards_sun(scenery) * shadow_depth * side),
                     .target = camera.target,
                     .orthographic_height = side,
                     .reversed_depth = false};
    rp_vk_view view = view_through(sun, viewport);
    view.projection[10] = -1 / (2 * shadow_depth * side);
    view.projection[14] = 0;
    view.phases = RP_PHASE_OPAQUE;
    return view;
}

void give_shadows(rp_vk_view& view, const rp_vk_view& sun, const Target& map) {
    view.shadow_map = {map.view, VK_IMAGE_LAYOUT_GENERAL};
    std::ranges::copy(numbers_of(glm::make_mat4(sun.projection) * glm::make_mat4(sun.view)), view.shadow_from_world);
}

std::vector<rp_light> choose_lights(const Host& host, const Camera& camera) {
    uint32_t count = 0;
    host.check(rp_context_get_lights(host.context(), nullptr, 0, &count));
    std::vector<rp_light> lights(count);
    if (count > 0) host.check(rp_context_get_lights(host.context(), lights.data(), count, &count));
    if (lights.size() <= RP_VK_MAX_VIEW_LIGHTS) return lights;

    // All that are in the picture count as about equally near.
    const float near = view_height(camera) / 2;
    const auto worth = [&](const rp_light& light) {
        const float away = glm::distance(glm::make_vec3(light.position), vector_of(camera.target));
        const float value = std::ranges::max(light.color) / (away * away + near * near);
        return std::isfinite(value) ? value : 0;
    };
    std::ranges::stable_sort(lights, std::greater(), worth);
    lights.resize(RP_VK_MAX_VIEW_LIGHTS);
    return lights;
}

}  // namespace rparticle
