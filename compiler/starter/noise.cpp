#include "starter/noise.h"

#include <algorithm>
#include <glm/glm.hpp>

namespace rparticle::starter {
namespace {

using glm::ivec3;
using glm::vec3;

inline vec3 scramble(uint32_t x, uint32_t y, uint32_t z, uint32_t seed) {
    uint64_t bits = (x + (uint64_t{y} << 16) + (uint64_t{z} << 32) + (uint64_t{seed} << 48) + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    const auto part = [&](int shift) { return static_cast<float>(static_cast<uint16_t>(bits >> shift)) / 65536; };
    return {part(48), part(32), part(16)};
}

}  // namespace

vec3 random_triple(const ivec3& key, uint32_t seed) {
    return scramble(key.x, key.y, key.z, seed);
}

float gradient_noise(const vec3& place, int cells, uint32_t seed) {
    const vec3 scaled = glm::fract(place) * static_cast<float>(cells);
    const ivec3 cell(scaled);
    const vec3 within = scaled - vec3(cell);
    const vec3 eased = within * within * within * (within * (within * 6.0F - 15.0F) + 10.0F);
    const ivec3 low = cell % cells;
    const ivec3 high = (cell + 1) % cells;
    const auto along_x = [&](int y, int z, float from_y, float from_z) {
        return glm::mix(glm::dot(scramble(low.x, y, z, seed) - 0.5F, vec3(within.x, from_y, from_z)),
                        glm::dot(scramble(high.x, y, z, seed) - 0.5F, vec3(within.x - 1, from_y, from_z)), eased.x);
    };
    const auto along_y = [&](int z, float from_z) {
        return glm::mix(along_x(low.y, z, within.y, from_z), along_x(high.y, z, within.y - 1, from_z), eased.y);
    };
    return 3.5F * glm::mix(along_y(low.z, within.z), along_y(high.z, within.z - 1), eased.z);
}

float fractal_noise(const vec3& place, int cells, int octaves, float gain, uint32_t seed) {
    float sum = 0;
    float strength = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        // Shifted, so that the octaves' lattices do not line up.
        const vec3 shift = random_triple({octave, 0, 0}, seed);
        sum += strength * gradient_noise(place + shift, cells << octave, seed + 101 * octave);
        strength *= gain;
    }
    return sum;
}

float cellular_noise(const vec3& place, int cells, uint32_t seed, bool is_flat) {
    const vec3 scaled = glm::fract(place) * static_cast<float>(cells);
    const vec3 axes(1, 1, is_flat ? 0 : 1);
    float nearest = 3;
    for (int index = 0; index < (is_flat ? 9 : 27); ++index) {
        const ivec3 cell = ivec3(scaled) + ivec3(index % 3, index / 3 % 3, index / 9) - 1;
        const vec3 offset = (vec3(cell) + random_triple((cell + cells) % cells, seed) - scaled) * axes;
        nearest = std::min(nearest, glm::dot(offset, offset));
    }
    return std::sqrt(nearest);
}

}  // namespace rparticle::starter
