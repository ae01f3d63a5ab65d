#include "resources/png.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

#include "rpfx/container.h"

namespace rparticle {
namespace {

using Bytes = std::vector<uint8_t>;

constexpr uint8_t filters = 5;

std::string big_endian(uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

std::string chunk(std::string_view type, const std::string& data) {
    const std::string body = std::string(type) + data;
    return big_endian(data.size()) + body +
           big_endian(rpfx::checksum({reinterpret_cast<const uint8_t*>(body.data()), body.size()}));
}

int predict(uint8_t filter, int left, int above, int corner) {
    if (filter < 4) return std::array{0, left, above, (left + above) / 2}[filter];
    return std::ranges::min({left, above, corner}, {},
                            [&](int level) { return std::abs(left + above - corner - level); });
}

/// Each row with the filter that leaves the smallest differences.
Bytes filtered(const Bytes& levels, size_t row_bytes, size_t pixel_bytes) {
    Bytes result;
    for (size_t start = 0; start < levels.size(); start += row_bytes) {
        Bytes best;
        size_t least = SIZE_MAX;
        for (uint8_t filter = 0; filter < filters; ++filter) {
            Bytes row = {filter};
            size_t cost = 0;
            for (size_t at = start; at < start + row_bytes; ++at) {
                const auto back = [&](size_t distance, bool exists) { return exists ? levels[at - distance] : 0; };
                const bool has_left = at >= start + pixel_bytes;
                row.push_back(levels[at] - predict(filter, back(pixel_bytes, has_left), back(row_bytes, start > 0),
                                                   back(row_bytes + pixel_bytes, has_left && start > 0)));
                cost += std::abs(static_cast<int8_t>(row.back()));
            }
            if (cost < least) best.swap(row);
            least = std::min(least, cost);
        }
        result.insert(result.end(), best.begin(), best.end());
    }
    return result;
}

std::string deflated(Bytes bytes) {
    z_stream stream{};
    if (deflateInit2(&stream, 7, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_FILTERED) != Z_OK) throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = bytes.data();
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<uint8_t*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string file_of(const Bytes& levels, uint32_t width, size_t pixel_bytes, char bits, char color_type) {
    const auto height = static_cast<uint32_t>(levels.size() / (pixel_bytes * width));
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", big_endian(width) + big_endian(height) + std::string{bits, color_type, 0, 0, 0}) +
           chunk("IDAT", deflated(filtered(levels, pixel_bytes * width, pixel_bytes))) + chunk("IEND", "");
}

}  // namespace

std::string encode_grey_png(uint32_t width, std::span<const uint16_t> levels) {
    Bytes bytes;
    for (const uint16_t level : levels)
        bytes.insert(bytes.end(), {static_cast<uint8_t>(level >> 8), static_cast<uint8_t>(level)});
    return file_of(bytes, width, 2, 16, 0);
}

std::string encode_png(const Image<uint8_t>& picture) {
    const Bytes& rgba = picture.levels;
    bool has_color = false;
    bool has_alpha = false;
    for (size_t at = 0; at < rgba.size(); at += image_channels) {
        has_color = has_color || rgba[at] != rgba[at + 1] || rgba[at] != rgba[at + 2];
        has_alpha = has_alpha || rgba[at + 3] != 255;
    }
    const std::array is_kept = {true, has_color, has_color, has_alpha};
    Bytes levels;
    for (size_t at = 0; at < rgba.size(); ++at)
        if (is_kept[at % image_channels]) levels.push_back(rgba[at]);

    const size_t pixel_bytes = std::ranges::count(is_kept, true);
    const auto color_type = static_cast<char>((has_color ? 2 : 0) | (has_alpha ? 4 : 0));
    return file_of(levels, picture.width, pixel_bytes, 8, color_type);
}

}  // namespace rparticle
