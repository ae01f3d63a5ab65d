// The land that a terrain starts as: octaves of gradient noise, on a shape.
#include <algorithm>
#include <glm/glm.hpp>

#include "resources/land.h"

namespace rparticle {
namespace {

/// As in random.glsl.
uint32_t scramble(uint32_t x) {
    x = (x ^ x >> 16) * 0x85ebca6bU;
    x = (x ^ x >> 13) * 0xc2b2ae35U;
    return x ^ x >> 16;
}

/// Each octave is turned, so that the lattice does not show.
float octaves(glm::vec2 place, const Fractal& fractal, uint32_t salt, int count) {
    const glm::mat2 finer(1.6F, 1.2F, -1.2F, 1.6F);
    float sum = 0;
    float weight = 1;
    float weights = 0;
    for (int i = 0; i < count; ++i) {
        sum += weight * ground_noise(place, scramble(fractal.variation + 1) + salt + i);
        weights += weight * weight;
        weight *= fractal.roughness;
        place = finer * place + 0.37F;
    }
    return sum / std::sqrt(weights);
}

/// It leaves room to paint higher and lower.
float height_of(glm::vec2 place, const Fractal& fractal, int count) {
    const float hills = fractal.relief * octaves(place * fractal.hills, fractal, 0, count);
    if (fractal.form == Fractal::Form::Hills) return 0.4F + 0.36F * hills;
    const float bays = fractal.relief * octaves(place * (0.6F * fractal.hills), fractal, 100, 2);
    const float inland = fractal.form == Fractal::Form::Island
                             ? (1 - 2 * distance(place, glm::vec2(0.5F))) * (1.15F + 0.6F * bays)
                             : (1 - place.y) * (1 + 0.3F * bays);
    // A shelf that rises evenly to the beach, and hills behind that.
    const float ashore = glm::smoothstep(0.55F, 1.0F, inland);
    return 0.4F * std::max(inland, 0.0F) + ashore * 0.3F +
           hills * (0.3F * ashore + 0.025F * glm::smoothstep(0.0F, 0.5F, inland));
}

}  // namespace

float ground_noise(glm::vec2 place, uint32_t variation) {
    const glm::vec2 corner = floor(place);
    const glm::vec2 within = place - corner;
    const auto slope = [&](int x, int y) {
        const glm::uvec2 point(glm::ivec2(corner) + glm::ivec2(x, y));
        const uint32_t bits = scramble(point.x + scramble(point.y + scramble(variation)));
        return dot(glm::vec2(bits & 0xFFFF, bits >> 16) / 32767.5F - 1.0F, within - glm::vec2(x, y));
    };
    const glm::vec2 blend = within * within * within * (within * (within * 6.0F - 15.0F) + 10.0F);
    return 1.8F *
           glm::mix(glm::mix(slope(0, 0), slope(1, 0), blend.x), glm::mix(slope(0, 1), slope(1, 1), blend.x), blend.y);
}

void grow(Land& land, const Fractal& fractal) {
    // The finest has features three cells apart.
    const int count =
        std::clamp(static_cast<int>(std::log2(static_cast<float>(land.side) / (3 * fractal.hills))) + 1, 1, 10);
    for (int y = 0; y < land.side; ++y) {
        for (int x = 0; x < land.side; ++x) {
            const float height =
                fractal.form == Fractal::Form::Flat ? 0.25F : height_of(land.place_of(x, y), fractal, count);
            land.heights[land.index(x, y)] = std::clamp(height, 0.0F, 1.0F);
        }
    }
}

}  // namespace rparticle
