#include "drawing/draw_order.h"

#include <cmath>

#include "drawing/renderers.h"

namespace rparticle::runtime {

std::array<float, 3> centre_of(const Pool& pool) {
    std::array<double, 3> sum{};
    double count = 0;
    pool.each_instance([&](uint32_t slot, const Pool::Instance&) {
        for (size_t axis = 0; axis < 3; ++axis) sum[axis] += pool.place_of(slot)[axis];
        ++count;
    });
    std::array<float, 3> centre{};
    for (size_t axis = 0; axis < 3; ++axis) centre[axis] = static_cast<float>(sum[axis] / count);
    return centre;
}

Turn turn_of(const Pool& pool, const std::array<float, 3>& centre, const Sight& sight, const rpfx::Renderer& stored,
             uint32_t renderer) {
    float nearness = 0;
    for (size_t axis = 0; axis < 3; ++axis) nearness -= sight.forward[axis] * (centre[axis] - sight.eye[axis]);
    return {phase_of(stored), int64_t{pool.layer} + stored.layer(), std::isnan(nearness) ? 0 : nearness, pool.serial,
            renderer};
}

}  // namespace rparticle::runtime
