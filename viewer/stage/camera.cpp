#include "stage/camera.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <vector>

namespace rparticle {
namespace {

constexpr float outlier_share = 0.005F;

glm::vec3 vector_of(const Point& point) {
    return {point[0], point[1], point[2]};
}

float quantile(std::vector<float> values, float share) {
    if (values.empty()) return 0;
    const auto nth = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

template <class Measure>
std::vector<float> measured(std::span<const Point> points, Measure measure) {
    std::vector<float> values;
    for (size_t i = 0; i < points.size(); ++i) {
        if (const float value = measure(vector_of(points[i]), i); std::isfinite(value)) values.push_back(value);
    }
    return values;
}

}  // namespace

CameraMatrices matrices_of(const Camera& camera, float aspect) {
    const glm::vec3 sight = vector_of(camera.target) - vector_of(camera.eye);
    const float distance = glm::length(sight);
    const bool vertical = glm::length(glm::vec2(sight.x, sight.z)) < 1e-5F * distance;
    const glm::mat4 turn = glm::lookAtRH(glm::vec3(0), sight, vertical ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0));
    glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(camera.vertical_fov_degrees), aspect, 1.0F, 2.0F);
    // From very near to infinity: there is no depth buffer whose precision could suffer.
    projection[2][2] = -1;
    projection[3][2] = -1e-3F * std::min(distance, 1.0F);
    projection[1][1] *= -1;
    const glm::mat4 unproject = glm::scale(glm::mat4(1), {1 / projection[0][0], 1 / projection[1][1], -1});
    using Matrix = std::array<float, 16>;
    return {std::bit_cast<Matrix>(glm::translate(turn, -vector_of(camera.eye))), std::bit_cast<Matrix>(projection),
            std::bit_cast<Matrix>(glm::transpose(turn) * unproject)};
}

Camera frame_points(std::span<const Point> points, std::span<const float> radii, std::optional<Point> target,
                    float vertical_fov_degrees, float aspect) {
    Point middle{};
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<float> along = measured(points, [&](glm::vec3 point, size_t) { return point[axis]; });
        middle[axis] = (quantile(along, outlier_share) + quantile(along, 1 - outlier_share)) / 2;
    }
    const glm::vec3 centre = vector_of(target.value_or(middle));
    const glm::vec3 back = glm::normalize(glm::vec3(0.35F, 0.24F, 1));
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), back));
    const glm::vec3 up = glm::cross(back, right);
    const float slope = 0.92F * std::tan(glm::radians(vertical_fov_degrees) / 2);
    const std::vector<float> needed = measured(points, [&](glm::vec3 point, size_t index) {
        const float radius = radii.empty() ? 0 : radii[index];
        const glm::vec3 offset = point - centre;
        const float across = (std::abs(glm::dot(offset, right)) + radius) / aspect;
        return glm::dot(offset, back) + std::max(across, std::abs(glm::dot(offset, up)) + radius) / slope;
    });
    // The first term keeps the eye apart from the target in floats.
    const float least = 1e-4F * glm::length(centre) + (points.empty() ? 5.0F : 0.1F);
    const glm::vec3 eye = centre + back * std::max(quantile(needed, 1 - outlier_share), least);
    return {{eye.x, eye.y, eye.z}, {centre.x, centre.y, centre.z}, vertical_fov_degrees};
}

}  // namespace rparticle
