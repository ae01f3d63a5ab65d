#include <glm/glm.hpp>

#include "resources/land.h"
#include "resources/srgb.h"

namespace rparticle {
namespace {

using Brush = Stroke::Brush;

/// What one dab of full strength adds at its middle, as a share of the greatest height.
constexpr float rise = 0.03F;

/// Calls `touch` with each vertex under a dab, and how strongly it is touched.
template <class Touch>
void each_under(const Land& land, const Stroke& stroke, glm::vec2 dab, Touch touch) {
    const auto cells = static_cast<float>(land.side - 1);
    const glm::vec2 middle = dab * cells;
    const glm::vec2 radius = max(stroke.radius * cells, 1.0F);
    const glm::ivec2 first(clamp(ceil(middle - radius), 0.0F, cells + 1));
    const glm::ivec2 last(clamp(floor(middle + radius), -1.0F, cells));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const glm::vec2 offset = (glm::vec2(x, y) - middle) / radius;
            const float inside = 1 - dot(offset, offset);
            if (inside > 0) touch(x, y, stroke.strength * inside * inside);
        }
    }
}

void smooth(Land& land, const Stroke& stroke, glm::vec2 dab) {
    const int far = std::max(static_cast<int>(stroke.radius.x * static_cast<float>(land.side) / 6), 1);
    std::vector<std::pair<size_t, float>> smoothed;
    each_under(land, stroke, dab, [&](int x, int y, float share) {
        float sum = 0;
        for (const int by : {1, far})
            sum += land.height(x - by, y) + land.height(x + by, y) + land.height(x, y - by) + land.height(x, y + by);
        smoothed.emplace_back(land.index(x, y), glm::mix(land.height(x, y), sum / 8, 0.7F * share));
    });
    for (const auto& [index, height] : smoothed) land.heights[index] = height;
}

}  // namespace

void apply(Land& land, const Stroke& stroke) {
    if (stroke.dabs.empty()) return;
    const float level = land.height_at(stroke.dabs[0]);
    const glm::vec3 linear = clamp(stroke.color, 0.0F, 1.0F);
    const glm::vec4 paint = stroke.brush == Brush::Erase ? glm::vec4(0)
                                                         : glm::vec4(linear_to_srgb(linear.r), linear_to_srgb(linear.g),
                                                                     linear_to_srgb(linear.b), 1);
    for (const glm::vec2 dab : stroke.dabs) {
        if (stroke.brush == Brush::Smooth) {
            smooth(land, stroke, dab);
            continue;
        }
        each_under(land, stroke, dab, [&](int x, int y, float share) {
            const size_t at = land.index(x, y);
            float& height = land.heights[at];
            switch (stroke.brush) {
                case Brush::Raise: height = std::min(height + rise * share, 1.0F); break;
                case Brush::Lower: height = std::max(height - rise * share, 0.0F); break;
                case Brush::Flatten: height = glm::mix(height, level, 0.6F * share); break;
                default: land.paint[at] = mix(land.paint[at], paint, 0.6F * share);
            }
        });
    }
}

}  // namespace rparticle
