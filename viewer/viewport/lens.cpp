#include "viewport/lens.h"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace rparticle {
namespace {

/// As a share of the distance to the target.
constexpr double nearest_depth = 1e-4;
constexpr double least_distance = 1e-3;
constexpr double most_distance = 1e5;

Point rounded(glm::dvec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

double distance_of(const Camera& camera) {
    return glm::distance(exact(camera.eye), exact(camera.target));
}

Camera at_distance(Camera camera, double distance) {
    const glm::dvec3 target = exact(camera.target);
    // Far from the origin, floats cannot tell a close eye from its target.
    distance = std::max(std::clamp(distance, least_distance, most_distance), 1e-4 * glm::length(target));
    camera.eye = rounded(target + glm::normalize(exact(camera.eye) - target) * distance);
    return camera;
}

}  // namespace

glm::dvec3 exact(const Point& point) {
    return {point[0], point[1], point[2]};
}

Lens::Lens(const Camera& camera, glm::dvec2 size)
    : eye_(exact(camera.eye)),
      middle_(size / 2.0),
      distance_(distance_of(camera)),
      pixel_size_(view_height(camera) / std::max(size.y, 1.0)),
      orthographic_(camera.orthographic_height.has_value()) {
    const Matrix view = matrices_of(camera, 1).view;
    right_ = {view[0], view[4], view[8]};
    up_ = {view[1], view[5], view[9]};
    forward_ = {-view[2], -view[6], -view[10]};
}

glm::dvec3 Lens::homogeneous(glm::dvec3 point) const {
    const glm::dvec3 offset = point - eye_;
    return {glm::dot(offset, right_) / pixel_size_, -glm::dot(offset, up_) / pixel_size_,
            orthographic_ ? 1 : glm::dot(offset, forward_) / distance_};
}

std::optional<glm::dvec2> Lens::project(glm::dvec3 point) const {
    const glm::dvec3 seen = homogeneous(point);
    return seen.z >= nearest_depth ? std::optional(middle_ + glm::dvec2(seen) / seen.z) : std::nullopt;
}

std::optional<std::array<glm::dvec2, 2>> Lens::project(glm::dvec3 from, glm::dvec3 to) const {
    const glm::dvec3 a = homogeneous(from);
    const glm::dvec3 b = homogeneous(to);
    if (!std::isfinite(glm::dot(a, b))) return std::nullopt;
    const glm::dvec2 reach = middle_ + 32.0;
    double start = 0;
    double end = 1;
    const auto keep_positive = [&](double at_a, double at_b) {
        if (at_a < 0) start = std::max(start, at_b < 0 ? 2 : at_a / (at_a - at_b));
        if (at_a >= 0 && at_b < 0) end = std::min(end, at_a / (at_a - at_b));
    };
    keep_positive(a.z - nearest_depth, b.z - nearest_depth);
    for (const glm::dvec3 side : {glm::dvec3(1, 0, reach.x), {-1, 0, reach.x}, {0, 1, reach.y}, {0, -1, reach.y}})
        keep_positive(glm::dot(a, side), glm::dot(b, side));
    if (start > end) return std::nullopt;
    const auto pixel = [&](double share) {
        const glm::dvec3 seen = a + (b - a) * share;
        return middle_ + glm::dvec2(seen) / std::max(seen.z, nearest_depth);
    };
    return std::array{pixel(start), pixel(end)};
}

Ray Lens::ray(glm::dvec2 pixel) const {
    const glm::dvec3 across = (right_ * (pixel.x - middle_.x) - up_ * (pixel.y - middle_.y)) * pixel_size_;
    if (orthographic_) return {eye_ + across, forward_};
    return {eye_, glm::normalize(forward_ * distance_ + across)};
}

double Lens::pixel_size(glm::dvec3 point) const {
    return pixel_size_ * std::max(homogeneous(point).z, nearest_depth);
}

glm::dvec3 Lens::sight(glm::dvec3 point) const {
    return orthographic_ || point == eye_ ? forward_ : glm::normalize(point - eye_);
}

Camera default_camera() {
    return {{2.4F, 2.9F, 6.8F}, {0, 1.2F, 0}};
}

Camera orbited(Camera camera, glm::dvec2 degrees) {
    constexpr double steepest = glm::radians(89.5);
    const Lens lens(camera, {1, 1});
    const double yaw = std::atan2(-lens.right().z, lens.right().x) - glm::radians(degrees.x);
    const double pitch =
        std::clamp(std::asin(std::clamp(-lens.forward().y, -1.0, 1.0)) + glm::radians(degrees.y), -steepest, steepest);
    return seen_from(camera, {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)});
}

Camera panned(Camera camera, glm::dvec2 move) {
    const Lens lens(camera, {1, 1});
    const glm::dvec3 shift = (lens.up() * move.y - lens.right() * move.x) * double{view_height(camera)};
    camera.eye = rounded(exact(camera.eye) + shift);
    camera.target = rounded(exact(camera.target) + shift);
    return camera;
}

Camera zoomed(Camera camera, double factor) {
    const double before = distance_of(camera);
    camera = at_distance(camera, before * factor);
    if (camera.orthographic_height) *camera.orthographic_height *= static_cast<float>(distance_of(camera) / before);
    return camera;
}

Camera seen_from(Camera camera, glm::dvec3 direction) {
    camera.eye = rounded(exact(camera.target) + glm::normalize(direction) * distance_of(camera));
    return camera;
}

Camera with_projection(Camera camera, bool orthographic) {
    const float height = view_height(camera);
    camera.orthographic_height = orthographic ? std::optional(height) : std::nullopt;
    return orthographic ? camera : at_distance(camera, distance_of(camera) * height / view_height(camera));
}

}  // namespace rparticle
