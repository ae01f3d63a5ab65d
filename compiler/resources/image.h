#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rparticle {

inline constexpr size_t image_channels = 4;
inline constexpr float max_half = 65504;

/// RGBA levels as the file has them, with the top row first.
template <class Level>
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Level> levels;
};

/// Floats are linear and premultiplied, and within the range of a half float.
using AnyImage = std::variant<Image<uint8_t>, Image<float>>;

/// Reads a PNG, JPEG, TGA or BMP image as bytes, or an OpenEXR or Radiance image as floats. The contents say which it
/// is. On failure, `problem` gets the reason.
std::optional<AnyImage> load_any_image(const std::filesystem::path& path, uint32_t max_side, std::string& problem);

/// Reads any of those as uint8_t or uint16_t. Floats are cut off at 0 and 1, and become sRGB with straight alpha as
/// uint8_t, but stay in proportion as uint16_t, which is for heights.
template <class Level>
std::optional<Image<Level>> load_image(const std::filesystem::path& path, uint32_t max_side, std::string& problem);

/// On failure, `problem` gets the reason.
bool check_image_size(int64_t width, int64_t height, uint32_t max_side, std::string& problem);

}  // namespace rparticle
