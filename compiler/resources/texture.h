#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "rpfx_generated.h"

namespace rparticle {

enum class TextureContent : uint8_t {
    /// sRGB with straight alpha, which is premultiplied in linear light.
    Color,
    /// sRGB that is premultiplied already.
    Premultiplied,
    /// Four numbers that have nothing to do with each other.
    Data,
};

struct TextureRecipe {
    TextureContent content = TextureContent::Color;
    /// The cells of a flipbook sheet, each of which becomes a layer.
    uint32_t columns = 1;
    uint32_t rows = 1;
    /// The file is a 6:1 strip, a 4:3 cross or a 2:1 panorama.
    bool is_cube = false;
};

/// Reads an image, cuts it into layers and makes their mip levels. OpenEXR and Radiance files become half floats, and
/// count as linear and premultiplied; only as Data may they be negative.
/// On failure it returns null, and `problem` gets the reason.
std::shared_ptr<rpfx::TextureT> bake_texture(const std::filesystem::path& path, const TextureRecipe& recipe,
                                             std::string& problem);

}  // namespace rparticle
