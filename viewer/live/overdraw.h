// The fixed scale of the overdraw heat map.
#pragma once

#include <QRgb>
#include <array>

namespace rparticle {

struct OverdrawBand {
    /// How many fragments are shaded in a pixel, at least. Those that a shader discards or that lie hidden count too.
    int count;
    QRgb color;
};

/// A pixel has exactly the colour of the last band that it reaches, and is black if it reaches none.
inline constexpr std::array<OverdrawBand, 7> overdraw_scale = {{{1, 0xFF1F3478},
                                                                {2, 0xFF2474B8},
                                                                {4, 0xFF2BAA8A},
                                                                {8, 0xFFD6CE3E},
                                                                {16, 0xFFEF8A2C},
                                                                {32, 0xFFD93030},
                                                                {64, 0xFFFFFFFF}}};

}  // namespace rparticle
