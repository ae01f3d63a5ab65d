#pragma once

#include <span>
#include <string>

#include "resources/image.h"

namespace rparticle {

/// A small PNG file: it leaves out colour if the picture is grey, and alpha if it is opaque.
std::string encode_png(const Image<uint8_t>& picture);

std::string encode_grey_png(uint32_t width, std::span<const uint16_t> levels);

}  // namespace rparticle
