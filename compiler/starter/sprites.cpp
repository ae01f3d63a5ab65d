// White sprites, whose shape is all in their alpha.
#include <cmath>

#include "starter/noise.h"
#include "starter/painting.h"

namespace rparticle::starter {
namespace {

template <class Opacity>
Picture paint_sprite(uint32_t side, Opacity opacity) {
    return paint_square(side, [&](uint32_t x, uint32_t y) {
        // Blended in linear light, the lowest levels of alpha would show as bands.
        const float dither = 0.98F * (glm::fract(glm::dot(vec2(x, y), vec2(0.7549F, 0.5698F))) - 0.5F) / 255;
        return vec4(1, 1, 1, opacity(pixel_place(x, y, side)) + dither);
    });
}

float bell(float distance, float width) {
    return std::exp(-distance * distance / (width * width));
}

/// A thin ray both ways along Y, which narrows to its tips.
float ray(const vec2& place, float length, float width) {
    const float left = saturate(1 - std::abs(place.y) / length);
    return left * left * left * bell(place.x, width * (0.4F + 0.6F * left));
}

}  // namespace

Picture make_glow() {
    return paint_sprite(256, [](const vec2& place) {
        const float radius = glm::length(place);
        return 1.04F * std::pow(1 + radius * radius / 0.045F, -1.35F) * fade(0.2F, 0.99F, radius);
    });
}

Picture make_spark() {
    return paint_sprite(256, [](const vec2& place) {
        const float body = bell(place.y, 0.36F);
        const float core = 1.5F * body * bell(place.x, 0.008F + 0.036F * body);
        const float halo = 0.4F * std::exp(-glm::length(place / vec2(0.075F, 0.2F)));
        const vec2 slanted = vec2(place.x + place.y, place.x - place.y) / std::numbers::sqrt2_v<float>;
        const float flare = 0.45F * ray({place.y, place.x}, 0.62F, 0.016F) +
                            0.2F * (ray(slanted, 0.4F, 0.014F) + ray({slanted.y, slanted.x}, 0.4F, 0.014F));
        return (core + halo + flare) * fade(0.55F, 0.98F, glm::length(place));
    });
}

Picture make_ring() {
    return paint_sprite(512, [](const vec2& place) {
        const float radius = glm::length(place);
        const vec2 way = place / radius;
        const float depth = 0.94F + 0.004F * fractal_noise(vec3(way * 0.3F, 0), 8, 2, 0.5F, 1) - radius;
        const float inwards = std::max(depth, 0.0F);
        const vec2 curl(fractal_noise(vec3(place * 0.4F, 0), 7, 3, 0.5F, 2),
                        fractal_noise(vec3(place * 0.4F, 0), 7, 3, 0.5F, 3));
        // Slow to change along the radius, so that the wisps trail behind the front.
        const float wisps = fractal_noise(vec3(way * 0.3F + curl * inwards * 0.07F, radius * 0.13F), 12, 4, 0.62F, 4);
        const float reach = 0.062F * std::exp(0.75F * wisps);
        const float front = 0.55F * std::exp(-inwards / 0.014F);
        const float wake = 0.55F * std::exp(-inwards / reach) * fade(0.1F, 0.6F, inwards);
        return (front + wake) * smoothstep(-0.009F, 0.0F, depth);
    });
}

}  // namespace rparticle::starter
