// Each pixel follows its gas back through rising eddies to the fuel, and is as hot as that fuel is by now.
// The eddies repeat after one loop, so the flame does too.
#include <cmath>

#include "starter/noise.h"
#include "starter/painting.h"
#include "starter/volume.h"

namespace rparticle::starter {
namespace {

constexpr uint32_t side = 128;
/// Sheets of flame, one behind another.
constexpr int sheets = 7;
constexpr int max_steps = 22;
/// In loops.
constexpr float step_time = 0.021F;
constexpr float fuel_height = -0.7F;

/// A flow that neither gathers nor spreads, in X and Y.
vec2 curl(const vec3& place) {
    const auto rise = [&](const vec3& step) {
        return gradient_noise(place + step, 8, 50) - gradient_noise(place - step, 8, 50);
    };
    return vec2(rise({0, 0.01F, 0}), -rise({0.01F, 0, 0})) * 5.0F;
}

class Flame {
public:
    [[nodiscard]] float heat(vec2 place, float time, float sheet) const {
        float age = 0;
        for (int step = 0; step < max_steps && place.y > fuel_height; ++step) {
            const vec2 move = velocity(place, time - age, sheet) * step_time;
            const float share = move.y > place.y - fuel_height ? (place.y - fuel_height) / move.y : 1;
            place -= move * share;
            age += step_time * share;
            if (share < 1) break;
        }
        const float across = place.x / 0.64F;
        const float patchiness = fuel_.at({place.x * 0.5F, time - age, sheet * 0.24F});
        // Gusts starve the whole flame for a moment, which tears off what is above.
        const float gust =
            std::sin(full_turn * (5 * (time - age) + 0.5F * place.x) + 1.5F * std::sin(full_turn * 2 * (time - age)));
        const float fuel = (1 - across * across) * (0.88F + 0.5F * patchiness + (0.05F + 0.75F * age) * gust);
        return fuel - age / 0.41F;
    }

private:
    [[nodiscard]] vec2 velocity(const vec2& place, float time, float sheet) const {
        const float height = place.y - fuel_height;
        const vec2 large = eddies_.at({place.x * 0.17F, place.y * 0.17F - time, sheet * 0.05F});
        const vec2 small = eddies_.at({place.x * 0.45F, place.y * 0.3F - 2 * time, 0.5F + sheet * 0.25F});
        const vec2 draught(-1.7F * place.x, 2.5F + 2.9F * height);
        return draught + (1.0F * large + 1.1F * small) * (0.4F + 0.8F * height);
    }

    Volume<vec2> eddies_ = Volume<vec2>::of(curl);
    Volume<float> fuel_ = Volume<float>::of([](const vec3& place) { return fractal_noise(place, 8, 2, 0.5F, 51); });
};

vec4 flame_color(const Flame& flame, const vec2& place, float time) {
    // The foot is round and soft, so that flames can be heaped up.
    const float foot = glm::length(vec2(place.x, std::min(place.y + 0.3F, 0.0F))) * fade(-0.7F, 0.0F, place.y);
    const float chill =
        smoothstep(0.5F, 0.8F, std::abs(place.x)) + smoothstep(0.42F, 1.2F, place.y) + smoothstep(0.15F, 0.8F, foot);
    const float kept = fade(0.3F, 0.66F, foot) * fade(0.78F, 0.97F, place.y);
    if (chill >= 1 || kept <= 0) return vec4(0);
    // The gas is drawn out thinner as it rises, and would alias with an edge as sharp as at the foot.
    const float softness = 0.12F + 0.05F * place.y;
    float glow = 0;
    float clearness = 1;
    for (int sheet = 0; sheet < sheets; ++sheet) {
        const float heat = flame.heat(place, time, static_cast<float>(sheet) / sheets) - chill;
        const float cover = smoothstep(0.0F, softness, heat);
        // A sheet burns brightest near its edge, where fuel meets air.
        glow += cover * (0.28F + 0.92F * heat + 0.2F * fade(0.08F, 0.3F, heat)) / sheets;
        clearness *= 1 - 0.42F * cover;
    }
    return vec4(vec3(std::pow(glow * mix(0.45F, 0.94F, kept), 0.85F)), (1 - clearness) * kept);
}

}  // namespace

Picture make_flame() {
    const Flame flame;
    Picture picture = blank_picture(sheet_columns * side, sheet_columns * side);
    for (uint32_t frame = 0; frame < sheet_frames; ++frame) {
        const float time = static_cast<float>(frame) / sheet_frames;
        paint_cell(picture, frame, side,
                   [&](uint32_t x, uint32_t y) { return flame_color(flame, pixel_place(x, y, side), time); });
    }
    return picture;
}

}  // namespace rparticle::starter
