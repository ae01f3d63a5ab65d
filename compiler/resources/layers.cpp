#include "resources/layers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <memory>
#include <numbers>

#include "rpfx/container.h"

namespace rparticle {
namespace {

constexpr uint32_t cube_faces = 6;

Layer stored(const Layer& layer) {
    auto texels = std::make_shared<std::vector<glm::vec4>>();
    texels->reserve(size_t{layer.width} * layer.height);
    for (uint32_t y = 0; y < layer.height; ++y)
        for (uint32_t x = 0; x < layer.width; ++x) texels->push_back(layer.texel(x, y));
    return {layer.width, layer.height,
            [texels, width = layer.width](uint32_t x, uint32_t y) { return (*texels)[size_t{y} * width + x]; }};
}

Layer cropped(const Layer& layer, uint32_t left, uint32_t top, uint32_t width, uint32_t height) {
    return {width, height, [=, texel = layer.texel](uint32_t x, uint32_t y) { return texel(left + x, top + y); }};
}

/// Calls `take(texel, share)` for the texels under part `index` of a side that is cut into `parts`.
template <class Take>
void for_each_covered(uint32_t side, uint32_t parts, uint32_t index, Take take) {
    // In units of 1/parts of a texel, every edge is a whole number.
    const uint32_t start = index * side;
    const uint32_t end = start + side;
    for (uint32_t texel = start / parts; texel * parts < end; ++texel) {
        const uint32_t covered = std::min(end, (texel + 1) * parts) - std::max(start, texel * parts);
        take(texel, static_cast<float>(covered) / static_cast<float>(side));
    }
}

Layer resampled(const Layer& layer, uint32_t width, uint32_t height) {
    if (width == layer.width && height == layer.height) return layer;
    return {width, height, [=](uint32_t x, uint32_t y) {
                glm::vec4 mean(0);
                for_each_covered(layer.height, height, y, [&](uint32_t row, float row_share) {
                    for_each_covered(layer.width, width, x, [&](uint32_t column, float share) {
                        mean += layer.texel(column, row) * (row_share * share);
                    });
                });
                return mean;
            }};
}

glm::vec4 look_along(const Layer& panorama, const glm::vec3& way) {
    const float radians_to_texels = static_cast<float>(panorama.height) / std::numbers::pi_v<float>;
    const auto width = static_cast<float>(panorama.width);
    // A whole turn is added, so that x is never negative.
    const float x = 1.5F * width + std::atan2(way.x, -way.z) * radians_to_texels - 0.5F;
    const float y = std::max(std::atan2(std::hypot(way.x, way.z), way.y) * radians_to_texels - 0.5F, 0.0F);
    const auto along_row = [&](uint32_t row) {
        const auto column = static_cast<uint32_t>(x);
        row = std::min(row, panorama.height - 1);
        return glm::mix(panorama.texel(column % panorama.width, row),
                        panorama.texel((column + 1) % panorama.width, row), glm::fract(x));
    };
    return glm::mix(along_row(static_cast<uint32_t>(y)), along_row(static_cast<uint32_t>(y) + 1), glm::fract(y));
}

Layer panorama_face(const Layer& panorama, uint32_t face) {
    const uint32_t side = std::max(panorama.width / 4, 1U);
    // Four samples to a texel, so that a small sun is not missed.
    const Layer fine{2 * side, 2 * side, [&](uint32_t x, uint32_t y) {
                         const auto across = [&](uint32_t at) {
                             return (static_cast<float>(at) + 0.5F) / static_cast<float>(side) - 1;
                         };
                         return look_along(panorama, cube_point(face, across(x), across(y)));
                     }};
    return shrunk(fine, side, side);
}

}  // namespace

Layer shrunk(const Layer& layer, uint32_t width, uint32_t height) {
    return stored(resampled(layer, width, height));
}

std::vector<Layer> cut_frames(const Layer& sheet, uint32_t columns, uint32_t rows, std::string& problem) {
    const uint64_t count = uint64_t{columns} * rows;
    if (count == 0 || count > rpfx::max_texture_layers) {
        problem = fmt::format("{}x{} cells make {} frames, and a flipbook has from 1 to {}", columns, rows, count,
                              rpfx::max_texture_layers);
        return {};
    }
    if (columns > sheet.width || rows > sheet.height) {
        problem =
            fmt::format("it is {}x{}, which is too small for {}x{} cells", sheet.width, sheet.height, columns, rows);
        return {};
    }
    const uint32_t width = sheet.width / columns;
    const uint32_t height = sheet.height / rows;
    const Layer even = resampled(sheet, width * columns, height * rows);
    std::vector<Layer> frames;
    frames.reserve(count);
    for (uint32_t frame = 0; frame < count; ++frame)
        frames.push_back(cropped(even, frame % columns * width, frame / columns * height, width, height));
    return frames;
}

std::vector<Layer> cut_cube(const Layer& picture, std::string& problem) {
    if (picture.width == cube_faces * picture.height) return cut_frames(picture, cube_faces, 1, problem);
    std::vector<Layer> faces;
    if (3 * picture.width == 4 * picture.height) {
        // The middle row is -X, +Z, +X, -Z, with +Y above +Z and -Y below it.
        const std::vector<Layer> cells = cut_frames(picture, 4, 3, problem);
        for (const size_t cell : {6, 4, 1, 9, 5, 7}) faces.push_back(cells[cell]);
    } else if (picture.width == 2 * picture.height) {
        for (uint32_t face = 0; face < cube_faces; ++face) faces.push_back(panorama_face(picture, face));
    } else {
        problem = fmt::format("it is {}x{}, and a cube map is a 6:1 strip, a 4:3 cross or a 2:1 panorama",
                              picture.width, picture.height);
    }
    return faces;
}

glm::vec3 cube_point(uint32_t face, float right, float down) {
    switch (face) {
        case 0: return {1, -down, -right};
        case 1: return {-1, -down, right};
        case 2: return {right, 1, down};
        case 3: return {right, -1, -down};
        case 4: return {right, -down, 1};
        default: return {-right, -down, -1};
    }
}

}  // namespace rparticle
