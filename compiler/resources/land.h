// A terrain's heights and colours, and what shapes them.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "resources/bakers.h"

namespace rparticle {

/// A square of vertices, row by row. Its left is -X and its top -Z.
struct Land {
    explicit Land(int cells)
        : side(cells + 1), heights(static_cast<size_t>(side) * side), paint(heights.size(), glm::vec4(0)) {}

    [[nodiscard]] size_t index(int x, int y) const {
        return static_cast<size_t>(std::clamp(y, 0, side - 1)) * side + std::clamp(x, 0, side - 1);
    }
    [[nodiscard]] float height(int x, int y) const { return heights[index(x, y)]; }
    /// At a place that runs from 0 to 1 each way.
    [[nodiscard]] float height_at(glm::vec2 place) const;
    /// The place of a vertex.
    [[nodiscard]] glm::vec2 place_of(int x, int y) const { return glm::vec2(x, y) / static_cast<float>(side - 1); }

    int side;
    /// From 0 to 1.
    std::vector<float> heights;
    /// sRGB, premultiplied by how much of the ground's own colour it covers.
    std::vector<glm::vec4> paint;
};

/// Stretches an image over it.
void take_heights(Land& land, const Image<uint16_t>& image);
void take_paint(Land& land, const Image<uint8_t>& image);
std::string heights_as_png(const Land& land);
std::string paint_as_png(const Land& land);

struct Fractal {
    /// In the order of the terrain's "form".
    enum class Form : uint8_t { Hills, Island, Coast, Flat };

    Form form = Form::Hills;
    uint32_t variation = 0;
    float hills = 3;
    float roughness = 0.5;
    float relief = 1;
};

void grow(Land& land, const Fractal& fractal);

/// Smooth, and from about -1 to 1. Its features are a unit apart.
float ground_noise(glm::vec2 place, uint32_t variation);

struct Stroke {
    /// In the order of a stroke's "brush".
    enum class Brush : uint8_t { Raise, Lower, Smooth, Flatten, Color, Erase };

    Brush brush = Brush::Raise;
    /// As shares of the land's width and depth.
    glm::vec2 radius{0.1F};
    float strength = 0.5;
    /// Linear.
    glm::vec3 color{1};
    std::vector<glm::vec2> dabs;
};

void apply(Land& land, const Stroke& stroke);

/// The ground's own colours. All are linear, and the lines are shares of the greatest height.
struct GroundColors {
    glm::vec3 low;
    glm::vec3 middle;
    glm::vec3 high;
    glm::vec3 steep;
    float low_line;
    float high_line;
    float steep_degrees;
};

/// The table that terrain_map.glsl reads.
Table bake_terrain(const Land& land, glm::vec3 size, const GroundColors& colors);

struct Swell {
    /// In metres over the land's height of 0.
    double level = 0;
    double period = 1;
    /// They spread from here, in the land's frame; or without it, they come in at its edge and head this way.
    std::optional<glm::dvec2> origin;
    glm::dvec2 heading{0, 1};
};

/// The table that wave_map.glsl reads.
Table bake_waves(const Land& land, glm::dvec3 size, const Swell& swell);

}  // namespace rparticle
