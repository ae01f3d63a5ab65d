// A sky at dusk. Colour hangs on direction alone, so the faces meet without seams.
#include <cmath>

#include "resources/layers.h"
#include "resources/srgb.h"
#include "starter/noise.h"
#include "starter/painting.h"

namespace rparticle::starter {
namespace {

constexpr uint32_t side = 320;
constexpr vec3 sun(0.42F, 0.1F, -0.902F);

/// 1 at the sun, and less with the angle from it.
float sunward(const vec3& way, float spread) {
    return std::exp(-glm::distance(way, sun) / spread);
}

vec3 air(const vec3& way) {
    const float height = std::max(way.y, 0.0F);
    const float warmth = sunward(way, 0.9F);
    vec3 light = mix(vec3(0.015F, 0.035F, 0.12F), vec3(0.09F, 0.15F, 0.33F), std::exp(-height / 0.4F));
    light = mix(light, mix(vec3(0.3F, 0.17F, 0.27F), vec3(1.1F, 0.42F, 0.16F), warmth),
                std::exp(-height / (0.1F + 0.14F * warmth)));
    return light + vec3(1.3F, 0.55F, 0.12F) * sunward(way, 0.16F) + vec3(4, 2.6F, 1) * sunward(way, 0.035F);
}

float cloud_depth(const vec2& place, int octaves) {
    return fractal_noise(vec3(place * vec2(0.04F, 0.06F), 0), 16, octaves, 0.55F, 31) - 0.02F;
}

vec3 with_clouds(const vec3& behind, const vec3& way) {
    const vec2 place = vec2(way.x, way.z) / (way.y + 0.14F);
    const float depth = cloud_depth(place, 6);
    if (depth <= 0) return behind;
    const float shade = cloud_depth(place + 0.12F * vec2(sun.x, sun.z), 4);
    const float lit = saturate(0.5F + 1.1F * (depth - shade) - 0.55F * depth);
    const float warmth = sunward(way, 0.8F);
    const vec3 dark = mix(vec3(0.04F, 0.04F, 0.09F), vec3(0.16F, 0.07F, 0.1F), warmth);
    const vec3 bright = mix(vec3(0.36F, 0.16F, 0.22F), vec3(2.2F, 0.75F, 0.25F), warmth * warmth + 0.2F * warmth);
    return mix(behind, mix(dark, bright, lit * lit),
               0.92F * smoothstep(0.0F, 0.55F, depth) * smoothstep(0.04F, 0.24F, way.y));
}

/// Ranges of hills, each nearer, lower and darker than the last.
vec3 with_land(vec3 light, const vec3& way) {
    const vec3 haze = air(glm::normalize(vec3(way.x, 0, way.z)));
    const vec3 soil =
        vec3(0.008F, 0.008F, 0.011F) *
        (1 + 0.3F * fractal_noise(vec3(way.x, 0, way.z) * 0.1F / (0.15F + std::abs(way.y)), 16, 4, 0.6F, 35));
    for (int range = 0; range < 3; ++range) {
        const auto nearness = static_cast<float>(range);
        const float relief = way.y < -0.1F ? 0 : fractal_noise(vec3(way.x, 0, way.z) * 0.3F, 9, 5, 0.45F, 32 + range);
        const float crest = 0.035F - 0.03F * nearness + 0.026F * relief;
        const float haziness = 0.26F * std::pow(0.35F, nearness) * std::exp(std::min(way.y, 0.0F) * 9);
        light = mix(light, mix(soil, haze * vec3(0.7F, 0.7F, 1), haziness), fade(-0.003F, 0.003F, way.y - crest));
    }
    return light;
}

vec4 sky_color(const vec3& way) {
    vec3 light = air(way) + vec3(9, 7, 4) * fade(0.024F, 0.032F, glm::distance(way, sun));
    if (way.y > 0) light = with_clouds(light, way);
    if (way.y < 0.12F) light = with_land(light, way);
    const vec3 exposed = 1.0F - glm::exp(-1.15F * light);
    return {linear_to_srgb(exposed.r), linear_to_srgb(exposed.g), linear_to_srgb(exposed.b), 1};
}

}  // namespace

Picture make_sky() {
    Picture strip = blank_picture(6 * side, side);
    for (uint32_t face = 0; face < 6; ++face) {
        paint_cell(strip, face, side, [&](uint32_t x, uint32_t y) {
            const vec2 place = pixel_place(x, y, side);
            return sky_color(glm::normalize(cube_point(face, place.x, -place.y)));
        });
    }
    return strip;
}

}  // namespace rparticle::starter
