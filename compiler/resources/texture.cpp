#include "resources/texture.h"

#include <stb/stb_image_resize.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "resources/image.h"
#include "resources/srgb.h"
#include "rpfx/container.h"

namespace rparticle {
namespace {

constexpr int channels = image_channels;

void premultiply(std::span<uint8_t> texels) {
    for (size_t at = 0; at < texels.size(); at += channels) {
        const uint8_t alpha = texels[at + 3];
        for (size_t c = 0; c < 3 && alpha < 255; ++c) {
            const double light = srgb_to_linear(texels[at + c] / 255.0) * alpha / 255;
            texels[at + c] = static_cast<uint8_t>(std::lround(255 * linear_to_srgb(light)));
        }
    }
}

void add_mip_levels(rpfx::TextureT& texture) {
    const auto width = [&](uint32_t level) { return static_cast<int>(rpfx::mip_side(texture.width, level)); };
    const auto height = [&](uint32_t level) { return static_cast<int>(rpfx::mip_side(texture.height, level)); };
    size_t larger = 0;
    for (uint32_t level = 1; level < rpfx::mip_levels(texture.width, texture.height); ++level) {
        const size_t smaller = texture.texels.size();
        texture.texels.resize(smaller + size_t{channels} * width(level) * height(level));
        stbir_resize_uint8_generic(&texture.texels[larger], width(level - 1), height(level - 1), 0,
                                   &texture.texels[smaller], width(level), height(level), 0, channels, 3,
                                   STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
                                   STBIR_COLORSPACE_SRGB, nullptr);
        larger = smaller;
    }
}

}  // namespace

std::shared_ptr<rpfx::TextureT> bake_texture(const std::filesystem::path& path, std::string& problem) {
    std::optional<Image<uint8_t>> image = load_image<uint8_t>(path, rpfx::max_texture_side, problem);
    if (!image) return nullptr;
    auto texture =
        std::make_shared<rpfx::TextureT>(rpfx::TextureT{{}, image->width, image->height, std::move(image->levels)});
    premultiply(texture->texels);
    add_mip_levels(*texture);
    return texture;
}

}  // namespace rparticle
