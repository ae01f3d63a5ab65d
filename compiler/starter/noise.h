// Noise that repeats at every whole number, along each axis. `cells` says how fine it is.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace rparticle::starter {

/// Three numbers from 0 to 1.
glm::vec3 random_triple(const glm::ivec3& key, uint32_t seed);

/// Smooth, and from about -1 to 1.
float gradient_noise(const glm::vec3& place, int cells, uint32_t seed);

/// Each octave is twice as fine as the last, and `gain` times as strong.
float fractal_noise(const glm::vec3& place, int cells, int octaves, float gain, uint32_t seed);

/// How far it is to the nearest of some scattered points, in cells. With `is_flat`, they all lie in the plane z = 0.
float cellular_noise(const glm::vec3& place, int cells, uint32_t seed, bool is_flat = false);

}  // namespace rparticle::starter
