#include "core/cameras.h"

#include <algorithm>
#include <cmath>

#include "core/sized.h"

namespace rparticle::runtime {
namespace {

/// The sides are this much wider than the picture, for what has its size in pixels and for curves that swing wide.
constexpr double margin = 1.1;

Cameras::Plane side_of(const rp_camera& camera, uint32_t side, const HostSpace& space) {
    const double sign = side % 2 == 0 ? 1 : -1;
    std::array<double, 4> plane{};
    for (size_t column = 0; column < 4; ++column) {
        for (size_t k = 0; k < 4; ++k) {
            const float* clip = camera.projection + 4 * k;
            plane[column] += (margin * clip[3] + sign * clip[side / 2]) * camera.view[4 * column + k];
        }
    }
    const Place normal = space.direction_in(plane.data());
    return {static_cast<float>(normal[0]), static_cast<float>(normal[1]), static_cast<float>(normal[2]),
            static_cast<float>(space.length_in(plane[3]))};
}

Place eye_of(const rp_camera& camera, const HostSpace& space) {
    Place eye{};
    for (size_t i = 0; i < 9; ++i) eye[i / 3] -= double{camera.view[4 * (i / 3) + i % 3]} * camera.view[12 + i % 3];
    return space.vector_in(eye.data());
}

}  // namespace

rp_result Cameras::set(const rp_camera* cameras, uint32_t count, const HostSpace& space, Errors& errors) {
    if (count > RP_MAX_CAMERAS) return errors.fail(RP_ERROR_LIMIT, "there can be %d cameras at most", RP_MAX_CAMERAS);
    Cameras next;
    for (; next.count_ < count; ++next.count_) {
        const rp_camera camera = read_nth_sized(cameras, next.count_);
        if (!all_finite(std::span(camera.view)) || !all_finite(std::span(camera.projection)))
            return errors.fail(RP_ERROR_ARGUMENT, "camera %u has a matrix that is not finite", next.count_);
        if (camera.projection[11] == 0 && camera.projection[15] == 0)
            return errors.fail(RP_ERROR_ARGUMENT, "camera %u has no projection", next.count_);
        for (uint32_t side = 0; side < planes_each; ++side)
            next.planes_[next.count_ * planes_each + side] = side_of(camera, side, space);
        if (camera.is_secondary == 0) next.eyes_[next.eye_count_++] = eye_of(camera, space);
    }
    *this = next;
    return RP_OK;
}

void Cameras::shift(const Place& offset) {
    for (Plane& plane : planes_)
        plane[3] = static_cast<float>(plane[3] + plane[0] * offset[0] + plane[1] * offset[1] + plane[2] * offset[2]);
    for (Place& eye : eyes_) eye = {eye[0] - offset[0], eye[1] - offset[1], eye[2] - offset[2]};
}

bool Cameras::can_see(const Box& box, const std::array<float, 3>& origin) const {
    const auto reaches = [&](const Plane& plane) {
        float height = plane[3];
        for (size_t i = 0; i < 3; ++i) height += plane[i] * (origin[i] + (plane[i] > 0 ? box.highest : box.lowest)[i]);
        return !(height < 0);
    };
    for (size_t camera = 0; camera < count_ && !box.is_empty(); ++camera) {
        if (std::ranges::all_of(planes().subspan(camera * planes_each, planes_each), reaches)) return true;
    }
    return false;
}

double Cameras::distance_to(const Place& place) const {
    double least = eye_count_ == 0 ? 0 : std::numeric_limits<double>::infinity();
    for (const Place& eye : std::span(eyes_).first(eye_count_)) {
        const Place way = {place[0] - eye[0], place[1] - eye[1], place[2] - eye[2]};
        least = std::min(least, way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    }
    return std::sqrt(least);
}

}  // namespace rparticle::runtime
