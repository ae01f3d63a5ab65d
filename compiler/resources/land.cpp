// Between a land and images or tables.
#include "resources/land.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "resources/png.h"
#include "resources/srgb.h"

namespace rparticle {
namespace {

/// Between the four nearest of a grid's values, whose corners lie on those of the unit square.
template <class Read>
auto interpolate(glm::vec2 place, glm::ivec2 size, Read read) {
    const glm::dvec2 at = clamp(glm::dvec2(place), 0.0, 1.0) * glm::dvec2(size - 1);
    const glm::ivec2 low(at);
    const glm::ivec2 high = min(low + 1, size - 1);
    const glm::vec2 within(at - glm::dvec2(low));
    return glm::mix(glm::mix(read(low.x, low.y), read(high.x, low.y), within.x),
                    glm::mix(read(low.x, high.y), read(high.x, high.y), within.x), within.y);
}

/// A value for each vertex. An image of the land's own size comes through unchanged.
template <class Level>
std::vector<glm::vec4> stretched(const Image<Level>& image, const Land& land, bool premultiplies) {
    const auto pixel = [&](int x, int y) {
        const Level* levels = &image.levels[(static_cast<size_t>(y) * image.width + x) * image_channels];
        const glm::vec4 value =
            glm::vec4(levels[0], levels[1], levels[2], levels[3]) / float{std::numeric_limits<Level>::max()};
        return premultiplies ? glm::vec4(glm::vec3(value) * value.a, value.a) : value;
    };
    const glm::ivec2 size(image.width, image.height);
    std::vector<glm::vec4> values;
    values.reserve(land.heights.size());
    for (int i = 0; i < land.side * land.side; ++i) {
        const int x = i % land.side;
        const int y = i / land.side;
        values.push_back(size == glm::ivec2(land.side) ? pixel(x, y) : interpolate(land.place_of(x, y), size, pixel));
    }
    return values;
}

glm::vec3 as_srgb(glm::vec3 linear) {
    return {linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b)};
}

/// For each vertex: what moves the borders of its colours, and what mottles them. It takes longer than all the rest.
std::vector<glm::vec2> make_grain(const Land& land) {
    std::vector<glm::vec2> grain;
    grain.reserve(land.heights.size());
    for (int i = 0; i < land.side * land.side; ++i) {
        const glm::vec2 place = land.place_of(i % land.side, i / land.side);
        const float fine = ground_noise(place * 71.0F, 1);
        grain.emplace_back(0.7F * ground_noise(place * 19.0F, 2) + 0.5F * fine,
                           0.8F * ground_noise(place * 9.0F, 3) + 0.5F * fine);
    }
    return grain;
}

}  // namespace

float Land::height_at(glm::vec2 place) const {
    return interpolate(place, glm::ivec2(side), [this](int x, int y) { return height(x, y); });
}

void take_heights(Land& land, const Image<uint16_t>& image) {
    const std::vector<glm::vec4> values = stretched(image, land, false);
    std::ranges::transform(values, land.heights.begin(), [](glm::vec4 value) { return value.r; });
}

void take_paint(Land& land, const Image<uint8_t>& image) {
    land.paint = stretched(image, land, true);
}

std::string heights_as_png(const Land& land) {
    std::vector<uint16_t> levels;
    levels.reserve(land.heights.size());
    for (const float height : land.heights) levels.push_back(static_cast<uint16_t>(std::lround(height * 65535)));
    return encode_grey_png(land.side, levels);
}

std::string paint_as_png(const Land& land) {
    Image<uint8_t> image{static_cast<uint32_t>(land.side), static_cast<uint32_t>(land.side)};
    for (const glm::vec4& paint : land.paint) {
        const glm::vec4 straight = paint.a < 0.5F / 255 ? glm::vec4(0) : glm::vec4(glm::vec3(paint) / paint.a, paint.a);
        for (int i = 0; i < 4; ++i)
            image.levels.push_back(static_cast<uint8_t>(std::lround(std::min(straight[i], 1.0F) * 255)));
    }
    return encode_png(image);
}

Table bake_terrain(const Land& land, glm::vec3 size, const GroundColors& colors) {
    thread_local std::vector<glm::vec2> grain;
    if (grain.size() != land.heights.size()) grain = make_grain(land);
    const auto side = static_cast<uint32_t>(land.side);
    Table table = {side, side};
    add_float(table, std::ranges::max(land.heights) + 1e-5);
    table.resize(3 + (land.heights.size() + 1) / 2);
    const std::array own = {as_srgb(colors.low), as_srgb(colors.middle), as_srgb(colors.high), as_srgb(colors.steep)};
    const glm::vec2 per_level = 0.5F * size.y * static_cast<float>(side - 1) / max(glm::vec2(size.x, size.z), 1e-6F);
    const float steep = std::tan(glm::radians(std::min(colors.steep_degrees, 89.9F))) + 1e-6F;
    const int around = std::max(land.side / 40, 1);
    for (size_t at = 0; at < land.heights.size(); ++at) {
        const auto x = static_cast<int>(at % side);
        const auto y = static_cast<int>(at / side);
        const float height = land.heights[at];
        table[3 + at / 2] |= static_cast<uint32_t>(std::lrint(height * 65535))
                             << (at % 2 * 16);  // NOLINT(bugprone-incorrect-roundings): never negative

        const float slope = length(per_level * glm::vec2(land.height(x + 1, y) - land.height(x - 1, y),
                                                         land.height(x, y + 1) - land.height(x, y - 1)));
        const float level = height + 0.03F * grain[at].x;
        glm::vec3 color = mix(own[0], own[1], glm::smoothstep(-0.015F, 0.015F, level - colors.low_line));
        color = mix(color, own[2], glm::smoothstep(-0.03F, 0.03F, level - colors.high_line));
        color = mix(color, own[3], glm::smoothstep(0.85F, 1.1F, slope / steep + 0.2F * grain[at].x));
        color = color * (1 - land.paint[at].a) + glm::vec3(land.paint[at]);
        // Hollows see less of the sky.
        const float rim = land.height(x - around, y) + land.height(x + around, y) + land.height(x, y - around) +
                          land.height(x, y + around);
        const float hollow = (0.25F * rim - height) * (per_level.x + per_level.y) / static_cast<float>(around);
        color *= 1 + 0.07F * grain[at].y - std::clamp(0.8F * hollow, -0.06F, 0.2F);
        table.push_back(packUnorm4x8(glm::vec4(color, 1)));
    }
    return table;
}

}  // namespace rparticle
