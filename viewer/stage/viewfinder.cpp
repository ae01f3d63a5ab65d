#include "stage/viewfinder.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "stage/vectors.h"

namespace rparticle {
namespace {

constexpr int side = 256;
/// Of 255. The outskirts of a glow may be cut off.
constexpr uint8_t least_alpha = 12;
constexpr int most_tries = 6;
constexpr float zoom_out = 3;

/// The ends of what is seen in each row, from -1 to 1. None if it is cut off.
std::optional<std::vector<glm::vec2>> outline_of(const Picture& picture) {
    std::vector<glm::vec2> outline;
    for (int y = 0; y < side; ++y) {
        int least = side;
        int most = -1;
        for (int x = 0; x < side; ++x) {
            if (picture.pixels[4 * (y * side + x) + 3] < least_alpha) continue;
            if (std::min(x, y) == 0 || std::max(x, y) == side - 1) return std::nullopt;
            least = std::min(least, x);
            most = x;
        }
        if (most < 0) continue;
        for (const glm::ivec2 corner : {glm::ivec2(least, y), {most + 1, y}, {least, y + 1}, {most + 1, y + 1}})
            outline.push_back(glm::vec2(corner) * (2.0F / side) - 1.0F);
    }
    return outline;
}

/// The outline as it is seen from a direction, on the plane through the camera's target and relative to that.
std::vector<glm::vec3> trace(const Stage& stage, const Host& host, Camera camera, glm::vec3 from, float& height) {
    camera.eye =
        point_of(vector_of(camera.target) + from * glm::distance(vector_of(camera.eye), vector_of(camera.target)));
    const float first_height = height;
    for (int tries = 0; tries < most_tries; ++tries, height *= zoom_out) {
        camera.orthographic_height = height;
        const std::vector<glm::vec2> outline = outline_of(stage.draw(host, camera)).value_or(std::vector<glm::vec2>());
        const glm::mat4 sight = glm::make_mat4(matrices_of(camera, 1).sight_from_clip.data());
        std::vector<glm::vec3> points(outline.size());
        std::ranges::transform(outline, points.begin(),
                               [&](glm::vec2 at) { return glm::vec3(sight * glm::vec4(at, 0, 0)); });
        if (!points.empty()) return points;
    }
    height = first_height;
    return {};
}

}  // namespace

Viewfinder::Viewfinder(const Gpu& gpu) : stage_(gpu, side, side, true) {
    stage_.scenery.transparent = true;
    stage_.scenery.shadows = false;
}

void Viewfinder::look(const Host& host, std::span<const Point> points, std::span<const float> radii,
                      Framing& framing) const {
    const Camera guess = frame_points(points, radii, std::nullopt, 40, 1);
    const glm::mat3 axes = glm::transpose(glm::mat3(glm::make_mat4(matrices_of(guess, 1).view.data())));
    float height = 2 * view_height(guess);
    std::array<std::vector<glm::vec3>, 3> outlines;
    if (!points.empty() && points.size() <= most_particles_drawn)
        outlines[2] = trace(stage_, host, guess, axes[2], height);
    framing.add(points, outlines[2].empty() ? radii : std::span<const float>());
    if (outlines[2].empty()) return;
    for (const int axis : {0, 1}) outlines.at(axis) = trace(stage_, host, guess, axes[axis], height);
    // Each outline is put half way along its own line of sight, as the other two see that.
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<float> depths;
        for (const int other : {(axis + 1) % 3, (axis + 2) % 3})
            std::ranges::transform(outlines.at(other), std::back_inserter(depths),
                                   [&](glm::vec3 at) { return glm::dot(at, axes[axis]); });
        const float middle = depths.empty() ? 0 : (std::ranges::min(depths) + std::ranges::max(depths)) / 2;
        std::vector<Point> placed(outlines.at(axis).size());
        std::ranges::transform(outlines.at(axis), placed.begin(), [&](glm::vec3 at) {
            return point_of(vector_of(guess.target) + at + axes[axis] * middle);
        });
        framing.add(placed, {});
    }
}

}  // namespace rparticle
