#include "resources/image.h"

#include <fmt/core.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <type_traits>

#include "document/files.h"
#include "resources/exr.h"
#include "resources/srgb.h"

namespace rparticle {
namespace {

constexpr size_t max_image_bytes = size_t{512} << 20;

/// Decodes a file as if endless bytes of `filler` followed it.
template <class Level>
Image<Level> decode(std::string_view file, char filler) {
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
    std::unique_ptr<Level, void (*)(void*)> pixels(nullptr, stbi_image_free);
    if constexpr (sizeof(Level) == 1) {
        pixels.reset(stbi_load_from_callbacks(&callbacks, &stream, &width, &height, nullptr, image_channels));
    } else if constexpr (std::is_same_v<Level, float>) {
        pixels.reset(stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, nullptr, image_channels));
    } else {
        pixels.reset(stbi_load_16_from_callbacks(&callbacks, &stream, &width, &height, nullptr, image_channels));
    }
    if (!pixels) return {};
    return {static_cast<uint32_t>(width),
            static_cast<uint32_t>(height),
            {pixels.get(), pixels.get() + image_channels * width * height}};
}

template <class Level>
std::optional<Image<Level>> read_with_stb(std::string_view file, uint32_t max_side, std::string& problem) {
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()), &width,
                              &height, &stored_channels) != 0 &&
        !check_image_size(width, height, max_side, problem)) {
        return std::nullopt;
    }
    // stb reads on past the end of some kinds of file. A whole image does not depend on what it finds there.
    // In a Radiance file, zeros would be empty runs without end.
    const char filler = std::is_same_v<Level, float> ? 1 : 0;
    Image<Level> image = width > 0 ? decode<Level>(file, filler) : Image<Level>();
    if (image.levels.empty() || image.levels != decode<Level>(file, 0x55).levels) {
        problem = file.starts_with("version https://git-lfs")
                      ? "it is a Git LFS pointer; run git lfs pull"
                      : "it is not a whole PNG, JPEG, TGA, BMP, OpenEXR or Radiance HDR image";
        return std::nullopt;
    }
    return image;
}

bool holds_floats(std::string_view file) {
    return is_exr(file) || file.starts_with("#?RADIANCE\n") || file.starts_with("#?RGBE\n");
}

std::optional<Image<float>> read_floats(std::string_view file, uint32_t max_side, std::string& problem) {
    std::optional<Image<float>> image =
        is_exr(file) ? read_exr(file, max_side, problem) : read_with_stb<float>(file, max_side, problem);
    if (!image) return std::nullopt;
    for (float& level : image->levels) level = std::isnan(level) ? 0 : std::clamp(level, -max_half, max_half);
    return image;
}

template <class Level>
Image<Level> quantised(const Image<float>& image) {
    Image<Level> result{image.width, image.height, std::vector<Level>(image.levels.size())};
    for (size_t at = 0; at < image.levels.size(); ++at) {
        double level = image.levels[at];
        if (sizeof(Level) == 1 && at % image_channels != 3) {
            const float alpha = image.levels[at - at % image_channels + 3];
            level = linear_to_srgb(alpha > 0 && alpha < 1 ? level / alpha : level);
        }
        result.levels[at] =
            static_cast<Level>(std::lround(std::clamp(level, 0.0, 1.0) * std::numeric_limits<Level>::max()));
    }
    return result;
}

}  // namespace

std::optional<AnyImage> load_any_image(const std::filesystem::path& path, uint32_t max_side, std::string& problem) {
    const std::optional<std::string> file = read_file(path, max_image_bytes, problem);
    if (!file) return std::nullopt;
    if (holds_floats(*file)) return read_floats(*file, max_side, problem);
    return read_with_stb<uint8_t>(*file, max_side, problem);
}

template <class Level>
std::optional<Image<Level>> load_image(const std::filesystem::path& path, uint32_t max_side, std::string& problem) {
    const std::optional<std::string> file = read_file(path, max_image_bytes, problem);
    if (!file) return std::nullopt;
    if (!holds_floats(*file)) return read_with_stb<Level>(*file, max_side, problem);
    const std::optional<Image<float>> image = read_floats(*file, max_side, problem);
    if (!image) return std::nullopt;
    return quantised<Level>(*image);
}

template std::optional<Image<uint8_t>> load_image(const std::filesystem::path&, uint32_t, std::string&);
template std::optional<Image<uint16_t>> load_image(const std::filesystem::path&, uint32_t, std::string&);

bool check_image_size(int64_t width, int64_t height, uint32_t max_side, std::string& problem) {
    if (std::max(width, height) <= max_side) return true;
    problem = fmt::format("it is {}x{}, and the limit is {} a side", width, height, max_side);
    return false;
}

}  // namespace rparticle
