#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace rparticle {

using Point = std::array<float, 3>;
/// Column-major.
using Matrix = std::array<float, 16>;

struct Camera {
    Point eye{0, 1, 5};
    Point target{};
    float vertical_fov_degrees = 40;
    /// With this, the view is orthographic, and this many metres high.
    std::optional<float> orthographic_height;
    /// Depth is 1 at the eye and 0 far away, which floats resolve far better.
    bool reversed_depth = true;
    /// For a part of a wider picture: how many of its own half widths it lies to the right of the middle, and how many
    /// times as wide the whole is.
    float part_shift = 0;
    float whole_widths = 1;

    bool operator==(const Camera&) const = default;
};

/// One of several pictures that stand side by side for one wide view, from the left.
struct Slice {
    uint32_t index = 0;
    uint32_t count = 1;

    bool operator==(const Slice&) const = default;
};

/// For Vulkan's clip space.
struct CameraMatrices {
    Matrix view;
    Matrix projection;
    /// From (x, y, 1, 1) in clip space to the world, relative to the eye: the plane through the target that faces it.
    Matrix sight_from_clip;
};

CameraMatrices matrices_of(const Camera& camera, float aspect);

/// How many metres the view spans from bottom to top, at the target.
float view_height(const Camera& camera);

/// Finds a camera that sees an effect at each of several moments, from a little above and to the side.
class Framing {
public:
    Framing(float vertical_fov_degrees, float aspect);

    /// Takes in all but the most outlying points of one moment. `radii` has one for each point, or is empty.
    void add(std::span<const Point> points, std::span<const float> radii);
    /// Of the box round all that was taken in.
    [[nodiscard]] Point middle() const;
    /// Without a target, it centres the effect in the picture.
    [[nodiscard]] Camera camera(std::optional<Point> target) const;

private:
    /// How far the effect reaches each way along a direction, which may lean towards the camera.
    struct Reach {
        Point direction;
        Point lean{};
        std::optional<float> ahead;
        std::optional<float> behind;
    };

    float vertical_fov_degrees_;
    std::array<Reach, 3> box_;
    /// Across and up the picture. They lean as the sides of the view do.
    std::array<Reach, 2> sides_;
};

/// The framing of one moment.
Camera frame_points(std::span<const Point> points, std::span<const float> radii, std::optional<Point> target,
                    float vertical_fov_degrees, float aspect);

}  // namespace rparticle
