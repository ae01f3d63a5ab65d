#include "vulkan/view_constants.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace rparticle::runtime {
namespace {

using Three = rpfx::ViewConstants::Three;

Three three(const float* numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

float length(const Three& vector) {
    return std::hypot(vector[0], vector[1], vector[2]);
}

bool all_finite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

void describe_camera(const rp_vk_view& given, rpfx::ViewConstants& constants) {
    const float* view = given.view;
    const float* projection = given.projection;
    for (size_t axis = 0; axis < 3; ++axis) {
        const float* column = view + 4 * axis;
        constants.right[axis] = column[0];
        constants.up[axis] = column[1];
        constants.eye[axis] = -(column[0] * view[12] + column[1] * view[13] + column[2] * view[14]);
        for (size_t row = 0; row < 4; ++row) {
            for (size_t k = 0; k < 3; ++k)
                constants.clip_from_eye[4 * axis + row] += projection[4 * k + row] * column[k];
        }
    }
    std::copy_n(projection + 12, 4, &constants.clip_from_eye[12]);

    const VkViewport& port = given.viewport;
    constants.viewport = {port.x, port.y, port.width, port.height};
    constants.perspective = projection[11] != 0 ? 1 : 0;
    const float w = std::abs(projection[11] != 0 ? projection[11] : projection[15]);
    // A projection may turn the picture, as on a phone.
    const float pixels = std::hypot(projection[4] * port.width, projection[5] * port.height) / 2;
    constants.pixel = w * (given.pixel_size > 0 ? given.pixel_size : 1) / pixels;

    const float slope = port.maxDepth == port.minDepth ? 1 : 1 / (port.maxDepth - port.minDepth);
    const float offset = -port.minDepth * slope;
    constants.depth_terms = {projection[14] - offset * projection[15], -slope * projection[15],
                             projection[10] - offset * projection[11], -slope * projection[11]};
}

void describe_light(const rp_vk_view& given, rpfx::ViewConstants& constants) {
    const float reach = length(three(given.sun_direction));
    for (size_t i = 0; i < 3 && reach > 0; ++i) constants.sun_direction[i] = given.sun_direction[i] / reach;
    if (reach == 0) constants.sun_direction[1] = 1;
    constants.sun_color = three(given.sun_color);
    constants.sky_color = three(given.sky_color);
    constants.ground_color = three(given.ground_color);
    constants.light_count = std::min(given.light_count, rpfx::max_view_lights);
    const float brightness = length(constants.sun_color) + length(constants.sky_color) + length(constants.ground_color);
    if (brightness == 0 && constants.light_count == 0) constants.sky_color = constants.ground_color = {1, 1, 1};
    for (size_t i = 0; i < constants.light_count; ++i) {
        const rp_light& light = given.lights[i];
        for (size_t axis = 0; axis < 3; ++axis)
            constants.lights[2 * i][axis] = light.position[axis] - constants.eye[axis];
        constants.lights[2 * i][3] = light.range;
        std::ranges::copy(light.color, constants.lights[2 * i + 1].begin());
    }

    const float* shadow = given.shadow_from_world;
    std::copy_n(shadow, 16, constants.shadow_from_eye.begin());
    for (size_t i = 0; i < 12; ++i) constants.shadow_from_eye[12 + i % 4] += shadow[i] * constants.eye[i / 4];
    constants.shadow_span = 2 / std::max(length({shadow[0], shadow[4], shadow[8]}), 1e-9F);
}

}  // namespace

const char* find_fault(const rp_vk_view& view) {
    const VkViewport& port = view.viewport;
    if (!all_finite(view.view) || !all_finite(view.projection)) return "has a matrix that is not finite";
    if (view.projection[11] == 0 && view.projection[15] == 0) return "has no projection";
    if (!all_finite(std::array{port.width, port.height}) || port.width <= 0 || port.height == 0)
        return "has no viewport";
    if (view.light_count > 0 && view.lights == nullptr) return "has a light_count but no lights";
    return nullptr;
}

rpfx::ViewConstants view_constants(const rp_vk_view& view) {
    rpfx::ViewConstants constants{};
    describe_camera(view, constants);
    describe_light(view, constants);
    std::ranges::copy(view.fog_color, constants.fog_color.begin());
    constants.fog_start = view.fog_start;
    constants.fog_density = view.fog_density;
    return constants;
}

}  // namespace rparticle::runtime
