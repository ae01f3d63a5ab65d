// Noise as a sum of plane waves that fit the tile. Each swings across its own direction, so the sum has no sources or
// sinks for particles to gather in.
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "resources/bakers.h"

namespace rparticle {
namespace {

constexpr int side = 32;
/// Three components for each cell.
using Row = std::array<float, size_t{3} * side>;
/// Of waves along a tile. Each wave is two swirls.
constexpr double least_waves = 2.4;
constexpr double most_waves = 5.5;
constexpr double levels_per_unit = 200;

/// From 0 up to 1.
double draw(uint32_t pattern, glm::ivec3 wave, int number) {
    const std::array<int32_t, 4> key = {wave.x, wave.y, wave.z, number};
    return XXH32(key.data(), sizeof key, pattern) / 4294967296.0;
}

/// Adds a wave, and returns its mean square once it is interpolated.
double add_wave(uint32_t pattern, glm::ivec3 wave, std::vector<Row>& cells) {
    constexpr double turn = 2 * std::numbers::pi;
    const glm::dvec3 along = normalize(glm::dvec3(wave));
    const glm::dvec3 any(draw(pattern, wave, 0) - 0.5, draw(pattern, wave, 1) - 0.5, draw(pattern, wave, 2) - 0.5);
    const glm::dvec3 swing = normalize(cross(along, any)) / length(glm::dvec3(wave));
    std::array<glm::vec3, side> phases{};
    for (int i = 0; i < side; ++i) phases[i] = swing * std::sin(turn * (double{1} * i / side + draw(pattern, wave, 3)));
    // Rows along X differ only in the phase that they start at.
    std::array<Row, side> rows{};
    for (int i = 0; i < side * side; ++i)
        std::copy_n(&phases[(i / side + wave.x * i) & (side - 1)].x, 3, &rows[i / side][size_t{3} * (i % side)]);
    for (int row = 0; row < side * side; ++row) {
        const Row& added = rows[(wave.y * row + wave.z * (row / side)) & (side - 1)];
        for (size_t i = 0; i < added.size(); ++i) cells[row][i] += added[i];
    }
    double square = dot(swing, swing) / 2;
    for (int axis = 0; axis < 3; ++axis) square *= (2 + std::cos(turn * wave[axis] / side)) / 3;
    return square;
}

}  // namespace

Table bake_noise(uint32_t pattern) {
    constexpr int reach = 5;
    constexpr int span = 2 * reach + 1;
    std::vector<Row> cells(size_t{side} * side);
    double mean_square = 0;
    // A wave and its opposite are the same, so half of them will do.
    for (int i = 0; i < span * span * span / 2; ++i) {
        const glm::ivec3 wave = glm::ivec3(i % span, i / span % span, i / (span * span)) - reach;
        const double waves = length(glm::dvec3(wave));
        if (waves >= least_waves && waves <= most_waves) mean_square += add_wave(pattern, wave, cells);
    }
    Table table;
    for (size_t at = 0; at < cells.size() * side; ++at) {
        const float* cell = &cells[at / side][3 * (at % side)];
        uint32_t& word = table.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            const double level = std::clamp(cell[axis] / std::sqrt(mean_square) * levels_per_unit + 512, 0.0, 1023.0);
            word |= static_cast<uint32_t>(std::lround(level)) << (10 * axis);
        }
    }
    return table;
}

}  // namespace rparticle
