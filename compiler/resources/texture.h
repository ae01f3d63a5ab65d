#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "rpfx_generated.h"

namespace rparticle {

/// Reads a PNG, JPEG, TGA or BMP image, premultiplies it in linear light and makes its mip levels.
/// On failure it returns null, and `problem` gets the reason.
std::shared_ptr<rpfx::TextureT> bake_texture(const std::filesystem::path& path, std::string& problem);

}  // namespace rparticle
