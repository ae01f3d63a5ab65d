#include "resources/image.h"

#include <fmt/core.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "document/files.h"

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
    } else {
        pixels.reset(stbi_load_16_from_callbacks(&callbacks, &stream, &width, &height, nullptr, image_channels));
    }
    if (!pixels) return {};
    return {static_cast<uint32_t>(width),
            static_cast<uint32_t>(height),
            {pixels.get(), pixels.get() + image_channels * width * height}};
}

}  // namespace

template <class Level>
std::optional<Image<Level>> load_image(const std::filesystem::path& path, uint32_t max_side, std::string& problem) {
    const std::optional<std::string> file = read_file(path, max_image_bytes, problem);
    if (!file) return std::nullopt;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file->data());
    const auto size = static_cast<int>(file->size());
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    if (stbi_info_from_memory(bytes, size, &width, &height, &stored_channels) != 0 &&
        std::cmp_greater(std::max(width, height), max_side)) {
        problem = fmt::format("it is {}x{}, and the limit is {} a side", width, height, max_side);
        return std::nullopt;
    }
    // stb reads on past the end of some kinds of file. A whole image does not depend on what it finds there.
    Image<Level> image = width > 0 ? decode<Level>(*file, 0) : Image<Level>();
    if (image.levels.empty() || image.levels != decode<Level>(*file, 0x55).levels) {
        problem = file->starts_with("version https://git-lfs") ? "it is a Git LFS pointer; run git lfs pull"
                                                               : "it is not a whole PNG, JPEG, TGA or BMP image";
        return std::nullopt;
    }
    return image;
}

template std::optional<Image<uint8_t>> load_image(const std::filesystem::path&, uint32_t, std::string&);
template std::optional<Image<uint16_t>> load_image(const std::filesystem::path&, uint32_t, std::string&);

}  // namespace rparticle
