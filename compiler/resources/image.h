#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rparticle {

inline constexpr size_t image_channels = 4;

/// RGBA levels as the file has them, with the top row first.
template <class Level>
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Level> levels;
};

/// Reads a PNG, JPEG, TGA or BMP image as uint8_t or uint16_t. On failure, `problem` gets the reason.
template <class Level>
std::optional<Image<Level>> load_image(const std::filesystem::path& path, uint32_t max_side, std::string& problem);

}  // namespace rparticle
