// Textures that repeat.
#include <algorithm>
#include <array>
#include <cmath>

#include "starter/noise.h"
#include "starter/painting.h"

namespace rparticle::starter {
namespace {

constexpr uint32_t side = 256;

vec3 tile_place(uint32_t x, uint32_t y) {
    return {pixel_place(x, y, side) * 0.5F, 0};
}

/// Each pixel's rank from 0 to 1, so that a threshold takes away just that share of the tile.
template <class Noise>
std::vector<float> equalised(Noise noise) {
    std::vector<float> values;
    for (uint32_t y = 0; y < side; ++y)
        for (uint32_t x = 0; x < side; ++x) values.push_back(noise(tile_place(x, y)));
    std::vector<float> sorted = values;
    std::ranges::sort(sorted);
    for (float& value : values)
        value = std::floor(static_cast<float>(std::ranges::lower_bound(sorted, value) - sorted.begin()) * 256 /
                           (side * side)) /
                255;
    return values;
}

vec3 warped(const vec3& place, float strength, uint32_t seed) {
    return place +
           strength * vec3(fractal_noise(place, 4, 2, 0.4F, seed), fractal_noise(place, 4, 2, 0.4F, seed + 1), 0);
}

float ripple_height(const vec3& place) {
    return fractal_noise(warped(place, 0.03F, 20), 6, 3, 0.36F, 22);
}

}  // namespace

Picture make_noise() {
    const std::array channels = {
        equalised([](const vec3& place) { return fractal_noise(place, 4, 5, 0.52F, 10); }),
        equalised([](const vec3& place) { return fractal_noise(warped(place, 0.03F, 11), 6, 5, 0.5F, 13); }),
        equalised([](const vec3& place) { return cellular_noise(warped(place, 0.008F, 14), 8, 16, true); })};
    return paint_square(side, [&](uint32_t x, uint32_t y) {
        const size_t at = y * side + x;
        return vec4(channels[0][at], channels[1][at], channels[2][at], 1);
    });
}

Picture make_ripples() {
    return paint_square(side, [](uint32_t x, uint32_t y) {
        const vec3 place = tile_place(x, y);
        const auto fall = [&](const vec3& step) { return ripple_height(place - step) - ripple_height(place + step); };
        constexpr float step = 0.5F / side;
        return normal_color({fall({step, 0, 0}), fall({0, step, 0}), 0.085F});
    });
}

}  // namespace rparticle::starter
