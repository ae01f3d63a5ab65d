#include "resources/texture.h"

#include <fmt/core.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "document/files.h"
#include "resources/srgb.h"
#include "rpfx/container.h"

namespace rparticle {
namespace {

constexpr size_t max_image_bytes = size_t{512} << 20;
constexpr int channels = 4;

/// Decodes a file as if endless bytes of `filler` followed it.
rpfx::TextureT decode(std::string_view file, char filler) {
    struct Stream {
        std::string_view rest;
        char filler;
    } stream{file, filler};
    const stbi_io_callbacks callbacks{[](void* user, char* bytes, int size) {
                                          Stream& from = *static_cast<Stream*>(user);
                                          const size_t copied = from.rest.copy(bytes, size);
                                          std::fill(bytes + copied, bytes + size, from.filler);
                                          from.rest.remove_prefix(copied);
                                          return size;
                                      },
                                      [](void* user, int count) {
                                          std::string_view& rest = static_cast<Stream*>(user)->rest;
                                          rest.remove_prefix(std::min<size_t>(count, rest.size()));
                                      },
                                      [](void* user) { return static_cast<Stream*>(user)->rest.empty() ? 1 : 0; }};
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &stream, &width, &height, nullptr, channels), stbi_image_free);
    if (!pixels) return {};
    return {{},
            static_cast<uint32_t>(width),
            static_cast<uint32_t>(height),
            {pixels.get(), pixels.get() + size_t{channels} * width * height}};
}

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
    const std::optional<std::string> file = read_file(path, max_image_bytes, problem);
    if (!file) return nullptr;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file->data());
    const auto size = static_cast<int>(file->size());
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    if (stbi_info_from_memory(bytes, size, &width, &height, &stored_channels) != 0 &&
        std::cmp_greater(std::max(width, height), rpfx::max_texture_side)) {
        problem = fmt::format("it is {}x{}, and the limit is {} a side", width, height, rpfx::max_texture_side);
        return nullptr;
    }
    // stb reads on past the end of some kinds of file. A whole image does not depend on what it finds there.
    auto texture = std::make_shared<rpfx::TextureT>(width > 0 ? decode(*file, 0) : rpfx::TextureT());
    if (texture->texels.empty() || texture->texels != decode(*file, 0x55).texels) {
        problem = file->starts_with("version https://git-lfs") ? "it is a Git LFS pointer; run git lfs pull"
                                                               : "it is not a whole PNG, JPEG, TGA or BMP image";
        return nullptr;
    }
    premultiply(texture->texels);
    add_mip_levels(*texture);
    return texture;
}

}  // namespace rparticle
