#pragma once

#include <string_view>

#include "resources/image.h"

namespace rparticle {

bool is_exr(std::string_view file);

/// Reads the display window of an OpenEXR file of scan lines or tiles. Y, or a lone channel, is grey; a lone A is
/// white of that opacity. On failure, `problem` gets the reason.
std::optional<Image<float>> read_exr(std::string_view file, uint32_t max_side, std::string& problem);

}  // namespace rparticle
