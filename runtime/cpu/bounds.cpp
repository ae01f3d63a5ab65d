#include "cpu/bounds.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/pose.h"

namespace rparticle::runtime {
namespace {

using rpfx::page_lanes;
using Row = std::array<float, page_lanes>;

/// Halves the row again and again, which compilers turn into vector instructions.
template <size_t Count = page_lanes>
float greatest(Row& row) {
    for (size_t i = 0; i < Count / 2; ++i) row[i] = row[i + Count / 2] > row[i] ? row[i + Count / 2] : row[i];
    if constexpr (Count > 2) return greatest<Count / 2>(row);
    return row[0];
}

}  // namespace

void enclose(Box& box, const rpfx::Group& group, const uint32_t* positions, const uint32_t* extents,
             const rpfx::Pose* pose) {
    std::array<Row, 3> places;
    Row reach;
    std::memcpy(places.data(), positions, sizeof places);
    std::memcpy(reach.data(), extents, sizeof reach);
    if (pose != nullptr) {
        const std::array axes = {vector_from(*pose, {1, 0, 0}), vector_from(*pose, {0, 1, 0}),
                                 vector_from(*pose, {0, 0, 1})};
        const std::array<Row, 3> local = places;
        for (size_t axis = 0; axis < 3; ++axis) {
            for (size_t lane = 0; lane < page_lanes; ++lane)
                places[axis][lane] = pose->position[axis] + axes[0][axis] * local[0][lane] +
                                     axes[1][axis] * local[1][lane] + axes[2][axis] * local[2][lane];
        }
    }
    std::fill_n(reach.begin(), group.first_lane(), -Box::infinity);
    std::fill(reach.begin() + group.end_lane(), reach.end(), -Box::infinity);
    const auto farthest = [&](const Row& row, float sign) {
        Row ends;
        for (size_t lane = 0; lane < page_lanes; ++lane) {
            // Lanes that are not in use may hold a NaN, which loses this comparison.
            const float end = sign * row[lane] + reach[lane];
            ends[lane] = end > -Box::infinity ? end : -Box::infinity;
        }
        return std::min(greatest(ends), boundless);
    };
    for (size_t axis = 0; axis < 3; ++axis) {
        box.lowest[axis] = std::min(box.lowest[axis], -farthest(places[axis], -1));
        box.highest[axis] = std::max(box.highest[axis], farthest(places[axis], 1));
    }
}

void enclose(Box& box, const rpfx::Ranges& ranges, const rpfx::Pose* pose) {
    Box own;
    for (size_t axis = 0; axis < 3; ++axis) {
        if (!(ranges.lowest[axis] <= ranges.highest[axis])) return;
        own.lowest[axis] = std::max(ranges.lowest[axis], -boundless);
        own.highest[axis] = std::min(ranges.highest[axis], boundless);
    }
    if (pose != nullptr) {
        const Box local = std::exchange(own, {pose->position, pose->position});
        for (size_t from = 0; from < 3; ++from) {
            std::array<float, 3> unit{};
            unit[from] = 1;
            const std::array<float, 3> way = vector_from(*pose, unit);
            for (size_t axis = 0; axis < 3; ++axis) {
                own.lowest[axis] += std::min(way[axis] * local.lowest[from], way[axis] * local.highest[from]);
                own.highest[axis] += std::max(way[axis] * local.lowest[from], way[axis] * local.highest[from]);
            }
        }
    }
    const float reach = ranges.reach < boundless ? ranges.reach : boundless;
    for (size_t axis = 0; axis < 3; ++axis) {
        box.lowest[axis] = std::min(box.lowest[axis], std::max(own.lowest[axis] - reach, -boundless));
        box.highest[axis] = std::max(box.highest[axis], std::min(own.highest[axis] + reach, boundless));
    }
}

}  // namespace rparticle::runtime
