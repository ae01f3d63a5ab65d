#include "vulkan/depth_camera.h"

#include <algorithm>
#include <cmath>

namespace rparticle::runtime {
namespace {

/// By rows: a matrix, and beside it what becomes its inverse.
using Tableau = std::array<std::array<double, 8>, 4>;

/// Above what rounding leaves of a zero, and below what any camera has.
constexpr double least_pivot = 1e-10;

/// Gauss-Jordan elimination. False if there is no inverse.
bool invert(Tableau& rows) {
    for (size_t i = 0; i < 4; ++i) rows[i][4 + i] = 1;
    for (size_t i = 0; i < 4; ++i) {
        const auto size = [&](const auto& row) { return std::abs(row[i]); };
        std::swap(rows[i], *std::ranges::max_element(rows.begin() + i, rows.end(), {}, size));
        const double pivot = rows[i][i];
        if (std::abs(pivot) < least_pivot) return false;
        for (double& number : rows[i]) number /= pivot;
        for (size_t other = 0; other < 4; ++other) {
            const double factor = other == i ? 0 : rows[other][i];
            for (size_t column = 0; column < 8; ++column) rows[other][column] -= factor * rows[i][column];
        }
    }
    return true;
}

}  // namespace

std::optional<rpfx::DepthCamera> depth_camera(const rp_view& view, const Services& services) {
    rpfx::ViewConstants constants{};
    const ViewFacts facts = describe_view(view, services, constants);
    const rp_viewport& port = view.viewport;
    const float last_depth = port.max_depth == port.min_depth ? port.min_depth + 1 : port.max_depth;
    rpfx::DepthCamera camera{.eye = constants.eye,
                             .near_depth = std::min(port.min_depth, last_depth),
                             .far_depth = std::max(port.min_depth, last_depth),
                             .corners = {port.x, std::min(port.y, port.y + port.height), port.x + port.width,
                                         std::max(port.y, port.y + port.height)}};
    for (float& corner : camera.corners) corner = std::max(corner, 0.0F);
    if (facts.depth_is_reversed) std::swap(camera.near_depth, camera.far_depth);

    const std::array<double, 4> scales = {port.width / 2, port.height / 2, last_depth - port.min_depth, 1};
    const std::array<double, 4> offsets = {port.x + scales[0], port.y + scales[1], port.min_depth, 0};
    Tableau rows{};
    for (size_t i = 0; i < 16; ++i) {
        const size_t row = i % 4;
        rows[row][i / 4] =
            scales[row] * constants.clip_from_eye[i] + offsets[row] * constants.clip_from_eye[i - row + 3];
        camera.screen_from_eye[i] = static_cast<float>(rows[row][i / 4]);
    }
    if (!invert(rows)) return std::nullopt;
    for (size_t i = 0; i < 16; ++i) camera.eye_from_screen[i] = static_cast<float>(rows[i % 4][4 + i / 4]);
    const auto is_finite = [](float number) { return std::isfinite(number); };
    return std::ranges::all_of(camera.eye_from_screen, is_finite) ? std::optional(camera) : std::nullopt;
}

}  // namespace rparticle::runtime
