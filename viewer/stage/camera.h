#pragma once

#include <array>
#include <optional>
#include <span>

namespace rparticle {

using Point = std::array<float, 3>;

struct Camera {
    Point eye{0, 1, 5};
    Point target{};
    float vertical_fov_degrees = 40;
};

/// Column-major, for Vulkan's clip space.
struct CameraMatrices {
    std::array<float, 16> view;
    std::array<float, 16> projection;
    /// From clip space to a direction in the world.
    std::array<float, 16> ray_from_clip;
};

CameraMatrices matrices_of(const Camera& camera, float aspect);

/// Looks from a little above and to the side at all but the most outlying of the points. `radii` has one for each
/// point, or is empty.
Camera frame_points(std::span<const Point> points, std::span<const float> radii, std::optional<Point> target,
                    float vertical_fov_degrees, float aspect);

}  // namespace rparticle
