#pragma once

#include <glm/glm.hpp>
#include <numbers>

#include "starter/starter.h"

namespace rparticle::starter {

using glm::mix;
using glm::smoothstep;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
inline constexpr uint32_t sheet_columns = 8;
inline constexpr uint32_t sheet_frames = sheet_columns * sheet_columns;

inline float saturate(float value) {
    return glm::clamp(value, 0.0F, 1.0F);
}

/// 1 up to `start`, falling smoothly to 0 at `end`.
inline float fade(float start, float end, float value) {
    return 1 - smoothstep(start, end, value);
}

inline vec4 normal_color(const vec3& normal) {
    return {glm::normalize(normal) * 0.5F + 0.5F, 1};
}

/// The middle of a pixel in a square that runs from -1 to 1, with +Y up.
inline vec2 pixel_place(uint32_t x, uint32_t y, uint32_t side) {
    return (vec2(x, side - 1 - y) + 0.5F) * (2 / static_cast<float>(side)) - 1.0F;
}

inline Picture blank_picture(uint32_t width, uint32_t height) {
    return {width, height, std::vector<uint8_t>(image_channels * width * height)};
}

/// Fills one of the square cells of a sheet with `color(x, y)`.
template <class Color>
void paint_cell(Picture& sheet, uint32_t cell, uint32_t side, Color color) {
    const uint32_t columns = sheet.width / side;
    for (uint32_t y = 0; y < side; ++y) {
        uint8_t* level =
            &sheet.levels[((cell / columns * side + y) * sheet.width + cell % columns * side) * image_channels];
        for (uint32_t x = 0; x < side; ++x) {
            const vec4 levels = glm::clamp(color(x, y), 0.0F, 1.0F) * 255.0F + 0.5F;
            for (int c = 0; c < 4; ++c) *level++ = static_cast<uint8_t>(levels[c]);
        }
    }
}

template <class Color>
Picture paint_square(uint32_t side, Color color) {
    Picture picture = blank_picture(side, side);
    paint_cell(picture, 0, side, color);
    return picture;
}

}  // namespace rparticle::starter
