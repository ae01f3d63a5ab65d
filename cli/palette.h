#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace rparticle::cli {

using Rgb = std::array<uint8_t, 3>;

/// A few colours that stand for many.
class Palette {
public:
    /// If the pixels have at most `max_colors` colours, it has exactly those. `max_colors` is at most 256.
    Palette(const std::vector<Rgb>& pixels, size_t max_colors);

    [[nodiscard]] const std::vector<Rgb>& colors() const { return colors_; }
    /// The index of the colour that is nearest.
    uint8_t nearest(Rgb color);

private:
    struct Answer {
        uint32_t color = UINT32_MAX;
        uint8_t index = 0;
    };

    std::vector<Rgb> colors_;
    /// Recent ones, by a hash of the colour.
    std::vector<Answer> answers_;
};

}  // namespace rparticle::cli
