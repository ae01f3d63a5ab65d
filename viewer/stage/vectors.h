// Between the stage's plain arrays and GLM, which its headers keep out of sight.
#pragma once

#include <bit>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>

#include "stage/camera.h"

namespace rparticle {

inline glm::vec3 vector_of(const Point& point) {
    return {point[0], point[1], point[2]};
}

inline Point point_of(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::mat4 matrix_of(const Matrix& numbers) {
    return std::bit_cast<glm::mat4>(numbers);
}

inline Matrix numbers_of(const glm::mat4& matrix) {
    return std::bit_cast<Matrix>(matrix);
}

}  // namespace rparticle
