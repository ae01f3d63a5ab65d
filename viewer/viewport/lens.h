// The geometry of looking at a scene, and of moving the camera round it.
#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "stage/camera.h"

namespace rparticle {

struct Ray {
    glm::dvec3 origin{};
    /// Of unit length.
    glm::dvec3 direction{};
};

/// Between the world and a picture of it, whose pixels count from the top left.
class Lens {
public:
    Lens(const Camera& camera, glm::dvec2 size);

    /// None for what is behind the eye.
    [[nodiscard]] std::optional<glm::dvec2> project(glm::dvec3 point) const;
    /// The part of a line that is in front of the eye, and in or near the picture.
    [[nodiscard]] std::optional<std::array<glm::dvec2, 2>> project(glm::dvec3 from, glm::dvec3 to) const;
    [[nodiscard]] Ray ray(glm::dvec2 pixel) const;
    /// How many metres a pixel spans at that point.
    [[nodiscard]] double pixel_size(glm::dvec3 point) const;
    /// The direction in which that point is seen.
    [[nodiscard]] glm::dvec3 sight(glm::dvec3 point) const;
    [[nodiscard]] bool is_orthographic() const { return orthographic_; }

    [[nodiscard]] glm::dvec3 right() const { return right_; }
    [[nodiscard]] glm::dvec3 up() const { return up_; }
    [[nodiscard]] glm::dvec3 forward() const { return forward_; }

private:
    /// Pixels from the middle, times the third number.
    [[nodiscard]] glm::dvec3 homogeneous(glm::dvec3 point) const;

    glm::dvec3 eye_;
    glm::dvec3 right_;
    glm::dvec3 up_;
    glm::dvec3 forward_;
    glm::dvec2 middle_;
    double distance_;
    /// At the target.
    double pixel_size_;
    bool orthographic_;
};

/// A few metres round the origin, from a little above and to the side.
Camera default_camera();

/// The scene follows the pointer: to the right and down are positive. It stops short of the poles.
Camera orbited(Camera camera, glm::dvec2 degrees);
/// The target follows the pointer, whose move is given in heights of the picture.
Camera panned(Camera camera, glm::dvec2 move);
/// Above 1, it shows more.
Camera zoomed(Camera camera, double factor);
/// From that direction, at the same distance.
Camera seen_from(Camera camera, glm::dvec3 direction);
/// What is at the target keeps its size.
Camera with_projection(Camera camera, bool orthographic);

glm::dvec3 exact(const Point& point);

}  // namespace rparticle
