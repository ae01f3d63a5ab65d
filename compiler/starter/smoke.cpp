// Draws the puff in slices from front to back, carrying four lights along: from the right, left, top and bottom.
// Their sum is its shading, and their differences are its normal.
#include <cmath>

#include "resources/srgb.h"
#include "starter/puff.h"

namespace rparticle::starter {
namespace {

constexpr uint32_t side = 128;
constexpr uint32_t slices = 56;
constexpr float slice_depth = 1.9F / slices;
/// Light gets further into smoke than sight does, by scattering.
constexpr float shadow_strength = 0.7F;

struct Pixel {
    float clearness = 1;
    /// What is seen of each light.
    vec4 seen{0};

    /// The mean of each light on what is seen. Where there is next to no smoke, it is unshadowed.
    [[nodiscard]] vec4 lighting() const {
        constexpr float trace = 0.004F;
        return (seen + trace) / (1 - clearness + trace);
    }
};

/// Moves each light on by a slice, and spreads it a little.
void slant(const std::vector<vec4>& lights, std::vector<vec4>& next) {
    constexpr int row = side;
    for (uint32_t y = 3; y < side - 3; ++y) {
        for (uint32_t x = 3; x < side - 3; ++x) {
            const vec4* here = &lights[y * side + x];
            const auto from = [&](int light, int along, int across) {
                return 0.25F * (here[along][light] + here[3 * along][light] + here[2 * along + across][light] +
                                here[2 * along - across][light]);
            };
            next[y * side + x] = {from(0, 1, row), from(1, -1, row), from(2, -row, 1), from(3, row, 1)};
        }
    }
}

std::vector<Pixel> draw(const Puff& puff) {
    std::vector<Pixel> pixels(size_t{side} * side);
    std::vector<vec4> lights(pixels.size(), vec4(1));
    std::vector<vec4> next = lights;
    for (uint32_t slice = 0; slice < slices; ++slice) {
        const float z = slice_depth * (0.5F * (slices - 1) - static_cast<float>(slice));
        for (uint32_t at = 0; at < pixels.size(); ++at) {
            const vec3 place(pixel_place(at % side, at / side, side), z);
            Pixel& pixel = pixels[at];
            if (glm::dot(place, place) > 0.96F * 0.96F) continue;
            // What is hidden need not be looked up, and only has to cast a shadow.
            const float depth = pixel.clearness < 0.002F ? 0.3F : puff.density(place) * slice_depth;
            if (depth <= 0) continue;
            const float stopped = pixel.clearness * (1 - std::exp(-depth));
            pixel.seen += stopped * lights[at];
            pixel.clearness -= stopped;
            lights[at] /= 1 + shadow_strength * depth;
        }
        slant(lights, next);
        lights.swap(next);
    }
    return pixels;
}

}  // namespace

Smoke make_smoke() {
    Smoke smoke{blank_picture(sheet_columns * side, sheet_columns * side),
                blank_picture(sheet_columns * side, sheet_columns * side)};
    Puff puff;
    for (uint32_t frame = 0; frame < sheet_frames; ++frame) {
        puff.set_age(static_cast<float>(frame) / (sheet_frames - 1));
        const std::vector<Pixel> pixels = draw(puff);
        paint_cell(smoke.color, frame, side, [&](uint32_t x, uint32_t y) {
            const Pixel& pixel = pixels[y * side + x];
            const float light = glm::dot(pixel.lighting(), vec4(0.22F, 0.26F, 0.42F, 0.1F));
            return vec4(vec3(linear_to_srgb(mix(0.1F, 1.2F, light * light))), 1 - pixel.clearness);
        });
        paint_cell(smoke.normals, frame, side, [&](uint32_t x, uint32_t y) {
            const vec4 light = pixels[y * side + x].lighting();
            return normal_color({light[0] - light[1], light[2] - light[3], 0.36F});
        });
    }
    return smoke;
}

}  // namespace rparticle::starter
