#pragma once

#include <cstdint>
#include <vector>

namespace rparticle {

/// Rows from the top, four bytes a pixel: sRGB and straight alpha.
struct Picture {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;
};

/// Gives each clear pixel the colour of the nearest that is not, so that filtering draws no dark fringe.
void bleed_colors(Picture& picture);

/// `part` must fit, with its top left corner at that pixel of `whole`.
void paste(const Picture& part, uint32_t left, uint32_t top, Picture& whole);

}  // namespace rparticle
