#include "drawing/view.h"

#include <algorithm>
#include <cmath>

namespace rparticle::runtime {
namespace {

using Three = rpfx::ViewConstants::Three;

static_assert(rpfx::max_view_lights == RP_MAX_VIEW_LIGHTS);
static_assert(bit(rpfx::ViewBinding::SceneDepth) == RP_IMAGE_SCENE_DEPTH &&
              bit(rpfx::ViewBinding::SceneColor) == RP_IMAGE_SCENE_COLOR &&
              bit(rpfx::ViewBinding::ShadowMap) == RP_IMAGE_SHADOW_MAP);

Three three(const float* numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

float length(const Three& vector) {
    return std::hypot(vector[0], vector[1], vector[2]);
}

Three cross(const Three& a, const Three& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Three row_of(const float* matrix, size_t row) {
    return {matrix[row], matrix[4 + row], matrix[8 + row]};
}

/// Has a matrix take the runtime's places rather than the host's, and multiplies what it makes of them.
void turn_rows(float* matrix, const HostSpace& space, float scale) {
    for (size_t row = 0; row < 4; ++row) {
        const Three turned = space.direction_in(row_of(matrix, row).data());
        for (size_t i = 0; i < 3; ++i) matrix[4 * i + row] = turned[i] * scale;
    }
}

/// All but the lights. The view matrix gives metres afterwards, and may mirror.
void leave_host_space(rp_view& view, const HostSpace& space) {
    const float metre = space.length_out(1.0F);
    turn_rows(view.view, space, 1);
    for (size_t i = 12; i < 15; ++i) view.view[i] = space.length_in(view.view[i]);
    for (size_t i = 0; i < 12; ++i) view.projection[i] *= metre;
    turn_rows(view.shadow_from_world, space, metre);
    std::ranges::copy(space.direction_in(view.sun_direction), view.sun_direction);
    view.fog_start = space.length_in(view.fog_start);
    view.fog_density *= metre;
}

/// Turns an axis of the space between the view matrix and the projection round, which leaves their product alone.
void flip_axis(rp_view& view, size_t axis) {
    for (size_t i = 0; i < 4; ++i) {
        view.view[4 * i + axis] *= -1;
        view.projection[4 * axis + i] *= -1;
    }
}

bool is_mirrored(const rp_view& view) {
    const Three back = cross(row_of(view.view, 0), row_of(view.view, 1));
    return back[0] * view.view[2] + back[1] * view.view[6] + back[2] * view.view[10] < 0;
}

/// Makes the view matrix one that turns without mirroring, and looks along -Z. An orthographic projection does not say
/// which way it looks, since its depth may be reversed; but there is only one way with +X to the right and +Y up.
void look_along_negative_z(rp_view& view) {
    if (view.projection[11] != 0 ? view.projection[11] > 0 : is_mirrored(view)) flip_axis(view, 2);
    if (is_mirrored(view)) flip_axis(view, 0);
}

/// Shaders take rows to count the way that clip space's Y does, and a shadow map's depth to be that of clip space.
void follow_clip_space(rp_view& view) {
    rp_viewport& port = view.viewport;
    if (port.min_depth == port.max_depth) {
        port.min_depth = 0;
        port.max_depth = 1;
    }
    float* shadow = view.shadow_from_world;
    if (view.clip_space == RP_CLIP_OPENGL) {
        port.min_depth = (port.min_depth + port.max_depth) / 2;
        for (size_t i = 0; i < 16; i += 4) shadow[i + 2] = (shadow[i + 2] + shadow[i + 3]) / 2;
    } else if (view.clip_space == RP_CLIP_DIRECT3D) {
        port.y += port.height;
        port.height *= -1;
        for (size_t i = 0; i < 16; i += 4) shadow[i + 1] *= -1;
    }
}

void describe_camera(const rp_view& given, rpfx::ViewConstants& constants) {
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

    const rp_viewport& port = given.viewport;
    constants.viewport = {port.x, port.y, port.width, port.height};
    constants.perspective = projection[11] != 0 ? 1 : 0;
    const float w = std::abs(projection[11] != 0 ? projection[11] : projection[15]);
    // A projection may turn the picture, as on a phone.
    const float pixels = std::hypot(projection[4] * port.width, projection[5] * port.height) / 2;
    constants.pixel = w * (given.pixel_size > 0 ? given.pixel_size : 1) / pixels;

    const float slope = 1 / (port.max_depth - port.min_depth);
    const float offset = -port.min_depth * slope;
    constants.depth_terms = {projection[14] - offset * projection[15], -slope * projection[15],
                             projection[10] - offset * projection[11], -slope * projection[11]};
}

void describe_light(const rp_view& given, const HostSpace& space, rpfx::ViewConstants& constants) {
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
        const Three place = space.vector_in(light.position);
        for (size_t axis = 0; axis < 3; ++axis) constants.lights[2 * i][axis] = place[axis] - constants.eye[axis];
        constants.lights[2 * i][3] = space.length_in(light.range);
        std::ranges::copy(light.color, constants.lights[2 * i + 1].begin());
    }

    const float* shadow = given.shadow_from_world;
    std::copy_n(shadow, 16, constants.shadow_from_eye.begin());
    for (size_t i = 0; i < 12; ++i) constants.shadow_from_eye[12 + i % 4] += shadow[i] * constants.eye[i / 4];
    constants.shadow_span = 2 / std::max(length({shadow[0], shadow[4], shadow[8]}), 1e-9F);
}

}  // namespace

const char* find_fault(const rp_view& view) {
    const rp_viewport& port = view.viewport;
    if (!all_finite(view.view) || !all_finite(view.projection) || !all_finite(view.shadow_from_world))
        return "has a matrix that is not finite";
    if (view.projection[11] == 0 && view.projection[15] == 0) return "has no projection";
    if (!all_finite(std::bit_cast<std::array<float, 6>>(port)) || port.width <= 0 || port.height == 0)
        return "has no viewport";
    if (raw_value(view.clip_space) > RP_CLIP_VULKAN) return "has a clip_space that does not exist";
    if (!all_finite(view.sun_direction) || !all_finite(view.sun_color) || !all_finite(view.sky_color) ||
        !all_finite(view.ground_color))
        return "has a sun or a sky that is not finite";
    if (!all_finite(view.fog_color) || !all_finite(std::array{view.fog_start, view.fog_density, view.pixel_size}))
        return "has fog or a pixel_size that is not finite";
    if (view.light_count > 0 && view.lights == nullptr) return "has a light_count but no lights";
    return nullptr;
}

ViewFacts describe_view(const rp_view& given, const Services& services, rpfx::ViewConstants& constants) {
    rp_view view = given;
    leave_host_space(view, services.space);
    look_along_negative_z(view);
    follow_clip_space(view);
    constants = {};
    describe_camera(view, constants);
    describe_light(view, services.space, constants);
    constants.given = view.scene_images;
    std::ranges::copy(view.fog_color, constants.fog_color.begin());
    constants.fog_start = view.fog_start;
    constants.fog_density = view.fog_density;
    constants.land_cells = view.land_cells == 0 ? UINT32_MAX : view.land_cells;

    const auto& [x, y, z, w] = constants.depth_terms;
    const float* projection = view.projection;
    const bool keeps_turn = (projection[0] * projection[5] - projection[1] * projection[4]) * view.viewport.height > 0;
    const bool rows_rise = view.clip_space == RP_CLIP_OPENGL || view.clip_space == RP_CLIP_OPENGL_ZERO_TO_ONE;
    return {.sight = {constants.eye, {-view.view[2], -view.view[6], -view.view[10]}},
            .phases = view.phases == 0 ? uint32_t{RP_PHASE_ALL} : view.phases,
            .land_cells = constants.land_cells,
            .depth_is_reversed = y * z <= x * w,
            .front_is_clockwise = keeps_turn != rows_rise};
}

}  // namespace rparticle::runtime
