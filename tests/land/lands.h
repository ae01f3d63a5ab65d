// What the tests of terrains and waters share.
#pragma once

#include <fmt/core.h>

#include "resources/png.h"
#include "support/effects.h"

namespace rparticle::test {

/// The member for a terrain "t" whose heights, in metres, are those of a function of x and z.
inline std::string terrain_of(double side, double top, const std::function<double(double, double)>& height,
                              int cells = 128) {
    std::vector<uint16_t> levels;
    for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
        const auto [row, column] = std::div(i, cells + 1);
        levels.push_back(static_cast<uint16_t>(
            std::lround(height(side * (1.0 * column / cells - 0.5), side * (1.0 * row / cells - 0.5)) / top * 65535)));
    }
    const std::string bytes = encode_grey_png(cells + 1, levels);
    const std::string name = fmt::format("{}.png", std::hash<std::string>()(bytes));
    save(name, bytes);
    return fmt::format("'terrains': {{'t': {{'heights': '{}', 'size': [{}, {}, {}], 'cells': {}}}}}", name, side, top,
                       side, cells);
}

}  // namespace rparticle::test
