#include <algorithm>
#include <vector>

#include "stage/camera.h"
#include "stage/vectors.h"

namespace rparticle {
namespace {

constexpr float outlier_share = 0.002F;
/// Of the picture's width and height.
constexpr float filled_share = 0.92F;

glm::vec3 towards_camera() {
    return glm::normalize(glm::vec3(0.35F, 0.24F, 1));
}

/// Widens `reach` to all but the furthest of the points along `direction`.
void take_in(std::optional<float>& reach, glm::vec3 direction, std::span<const Point> points,
             std::span<const float> radii) {
    std::vector<float> values;
    for (size_t i = 0; i < points.size(); ++i) {
        const float value = glm::dot(vector_of(points[i]), direction) + (radii.empty() ? 0 : radii[i]);
        if (std::isfinite(value)) values.push_back(value);
    }
    if (values.empty()) return;
    const auto furthest = values.end() - 1 - static_cast<ptrdiff_t>(outlier_share * static_cast<float>(values.size()));
    std::ranges::nth_element(values, furthest);
    reach = std::max(reach.value_or(*furthest), *furthest);
}

}  // namespace

Framing::Framing(float vertical_fov_degrees, float aspect)
    : vertical_fov_degrees_(vertical_fov_degrees), box_{{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}} {
    const glm::vec3 back = towards_camera();
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), back));
    const float slope = filled_share * std::tan(glm::radians(vertical_fov_degrees) / 2);
    sides_ = {{{point_of(right), point_of(back * slope * aspect)},
               {point_of(glm::cross(back, right)), point_of(back * slope)}}};
}

void Framing::add(std::span<const Point> points, std::span<const float> radii) {
    const auto widen = [&](Reach& reach, std::span<const float> margins) {
        const glm::vec3 direction = vector_of(reach.direction);
        const glm::vec3 lean = vector_of(reach.lean);
        take_in(reach.ahead, lean + direction, points, margins);
        take_in(reach.behind, lean - direction, points, margins);
    };
    for (Reach& reach : box_) widen(reach, {});
    for (Reach& reach : sides_) widen(reach, radii);
}

Point Framing::middle() const {
    Point middle{};
    for (size_t axis = 0; axis < 3; ++axis)
        middle[axis] = (box_[axis].ahead.value_or(0) - box_[axis].behind.value_or(0)) / 2;
    return middle;
}

Camera Framing::camera(std::optional<Point> target) const {
    glm::vec3 centre = vector_of(target.value_or(middle()));
    // This keeps the eye apart from the target in floats.
    float distance = 1e-4F * glm::length(centre) + (box_[0].ahead ? 0.1F : 5.0F);
    for (const Reach& side : sides_) {
        if (!side.ahead || !side.behind) continue;
        const glm::vec3 direction = vector_of(side.direction);
        const glm::vec3 lean = vector_of(side.lean);
        if (!target) centre += direction * ((*side.ahead - *side.behind) / 2 - glm::dot(centre, direction));
        const float overhang = std::max(*side.ahead - glm::dot(centre, lean + direction),
                                        *side.behind - glm::dot(centre, lean - direction));
        distance = std::max(distance, overhang / glm::length(lean));
    }
    return {point_of(centre + towards_camera() * distance), point_of(centre), vertical_fov_degrees_};
}

Camera frame_points(std::span<const Point> points, std::span<const float> radii, std::optional<Point> target,
                    float vertical_fov_degrees, float aspect) {
    Framing framing(vertical_fov_degrees, aspect);
    framing.add(points, radii);
    return framing.camera(target);
}

}  // namespace rparticle
