#include "stage/camera.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "stage/vectors.h"

namespace rparticle {
namespace {

/// It has no far plane.
glm::mat4 perspective_depth(float distance, bool reversed) {
    // Normal depth spends nearly all of a float's values on what is close, so its near plane must keep further off.
    const float near = reversed ? 1e-3F * std::min(distance, 1.0F) : 1e-2F * distance;
    glm::mat4 projection(0);
    projection[2][2] = reversed ? 0 : -1;
    projection[3][2] = reversed ? near : -near;
    projection[2][3] = -1;
    return projection;
}

/// It sees as far behind the eye as ahead.
glm::mat4 orthographic_depth(float far, bool reversed) {
    glm::mat4 projection(1);
    projection[2][2] = (reversed ? 0.5F : -0.5F) / far;
    projection[3][2] = 0.5F;
    return projection;
}

}  // namespace

CameraMatrices matrices_of(const Camera& camera, float aspect) {
    const glm::vec3 sight = vector_of(camera.target) - vector_of(camera.eye);
    const float distance = glm::length(sight);
    const bool vertical = glm::length(glm::vec2(sight.x, sight.z)) < 1e-5F * distance;
    const glm::mat4 turn = glm::lookAtRH(glm::vec3(0), sight, vertical ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0));

    const float height = view_height(camera);
    glm::mat4 projection = camera.orthographic_height
                               ? orthographic_depth(100 * std::max(distance, height), camera.reversed_depth)
                               : perspective_depth(distance, camera.reversed_depth);
    const float zoom =
        camera.orthographic_height ? 2 / height : 1 / std::tan(glm::radians(camera.vertical_fov_degrees) / 2);
    projection[0][0] = zoom / aspect;
    projection[1][1] = -zoom;
    if (camera.orthographic_height) projection[3][0] = -camera.part_shift;
    if (!camera.orthographic_height) projection[2][0] = camera.part_shift;
    glm::mat4 sight_from_clip = glm::scale(glm::transpose(turn), {aspect * height / 2, -height / 2, -distance});
    sight_from_clip[3] = camera.part_shift * sight_from_clip[0];
    return {numbers_of(glm::translate(turn, -vector_of(camera.eye))), numbers_of(projection),
            numbers_of(sight_from_clip)};
}

float view_height(const Camera& camera) {
    const float distance = glm::distance(vector_of(camera.eye), vector_of(camera.target));
    return camera.orthographic_height.value_or(2 * distance * std::tan(glm::radians(camera.vertical_fov_degrees) / 2));
}

}  // namespace rparticle
