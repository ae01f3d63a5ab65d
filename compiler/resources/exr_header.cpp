#include "resources/exr_header.h"

#include <tinyexr.h>

#include <algorithm>
#include <array>

namespace rparticle::exr {
namespace {

constexpr uint32_t tiled_flag = 0x200;
constexpr uint32_t deep_or_multipart_flags = 0x1800;
/// For no compression, RLE, ZIPS, ZIP and PIZ.
constexpr std::array lines_in_chunk = {1, 1, 1, 16, 32};

Window read_window(Reader& value) {
    const auto [left, top, right, bottom] = value.next<std::array<int32_t, 4>>();
    return {left, top, int64_t{right} - left + 1, int64_t{bottom} - top + 1};
}

std::vector<Channel> read_channels(Reader& value, bool& is_subsampled) {
    std::vector<Channel> channels;
    for (std::string_view name = value.text(); !name.empty(); name = value.text()) {
        const auto [type, flags, x_sampling, y_sampling] = value.next<std::array<int32_t, 4>>();
        is_subsampled = is_subsampled || x_sampling != 1 || y_sampling != 1;
        channels.push_back({name, type});
    }
    return channels;
}

bool makes_sense(const Header& header) {
    const auto has_known_type = [](const Channel& channel) {
        return channel.type >= TINYEXR_PIXELTYPE_UINT && channel.type <= TINYEXR_PIXELTYPE_FLOAT;
    };
    return !header.channels.empty() && std::ranges::all_of(header.channels, has_known_type) &&
           std::min({header.data.width, header.data.height, header.display.width, header.display.height}) > 0 &&
           (!header.is_tiled || std::min(header.chunk_width, header.chunk_height) > 0);
}

}  // namespace

std::optional<Header> read_header(std::string_view file, std::string& problem) {
    const auto fail = [&](std::string_view reason) {
        problem = reason;
        return std::nullopt;
    };
    Reader reader{file};
    const auto [magic, flags] = reader.next<std::array<uint32_t, 2>>();
    if ((flags & deep_or_multipart_flags) != 0)
        return fail("it is a deep or multi-part OpenEXR file; save one flat image");

    Header header{.is_tiled = (flags & tiled_flag) != 0};
    bool is_subsampled = false;
    for (std::string_view name = reader.text(); !name.empty(); name = reader.text()) {
        reader.text();  // The type, which the name implies.
        Reader value{reader.bytes(reader.next<uint32_t>())};
        if (name == "channels") header.channels = read_channels(value, is_subsampled);
        if (name == "compression") header.compression = value.next<uint8_t>();
        if (name == "dataWindow") header.data = read_window(value);
        if (name == "displayWindow") header.display = read_window(value);
        if (name == "tiles") {
            header.chunk_width = value.next<int32_t>();
            header.chunk_height = value.next<int32_t>();
        }
        if (!value.is_whole) return fail(damaged);
    }
    if (!reader.is_whole || !makes_sense(header)) return fail(damaged);
    if (is_subsampled) return fail("it has subsampled channels; save it as RGB");
    if (header.compression >= lines_in_chunk.size())
        return fail("its kind of OpenEXR compression is not supported; save it with ZIP, PIZ, RLE or none");
    if (!header.is_tiled) {
        header.chunk_width = header.data.width;
        header.chunk_height = lines_in_chunk[header.compression];
    }
    header.offsets = reader.rest;
    return header;
}

}  // namespace rparticle::exr
