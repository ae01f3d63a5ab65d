#include "resources/exr.h"

#include <tinyexr.h>

#include <algorithm>
#include <array>

#include "resources/exr_header.h"

namespace rparticle {
namespace {

using exr::Header;
using exr::Window;

constexpr size_t max_chunk_levels = size_t{1} << 28;
/// How far tinyexr may read past the end of a damaged PIZ chunk.
constexpr size_t chunk_padding = 8192 + 64;

/// Which of the file's channels give red, green, blue and alpha.
using Sources = std::array<std::optional<size_t>, image_channels>;

Sources choose_channels(const Header& header) {
    const auto in_layer = [&](std::string_view layer) {
        const auto find = [&](char letter) -> std::optional<size_t> {
            const auto found = std::ranges::find(header.channels, std::string(layer) + letter, &exr::Channel::name);
            if (found == header.channels.end()) return std::nullopt;
            return found - header.channels.begin();
        };
        if (find('R') || find('G') || find('B')) return Sources{find('R'), find('G'), find('B'), find('A')};
        const std::optional<size_t> grey = find('Y') ? find('Y') : find('A');
        return Sources{grey, grey, grey, find('A')};
    };
    if (header.channels.size() == 1 && header.channels[0].name != "A") return {0, 0, 0, std::nullopt};
    if (const Sources plain = in_layer(""); plain != Sources()) return plain;
    // Renderers name their channels by layer, as in "Combined.R".
    for (const exr::Channel& channel : header.channels)
        if (channel.name.ends_with(".R")) return in_layer(channel.name.substr(0, channel.name.size() - 1));
    return {};
}

struct Chunk {
    Window place;
    std::string_view bytes;
};

/// Those of the largest level. Empty unless each is whole and says that it is where the table puts it.
std::vector<Chunk> find_chunks(std::string_view file, const Header& header) {
    const Window& data = header.data;
    std::vector<Chunk> chunks;
    exr::Reader offsets{header.offsets};
    for (int64_t y = 0; y < data.height; y += header.chunk_height) {
        for (int64_t x = 0; x < data.width; x += header.chunk_width) {
            exr::Reader chunk{file};
            chunk.bytes(offsets.next<uint64_t>());
            const bool is_in_place =
                header.is_tiled
                    ? std::ranges::equal(chunk.next<std::array<int32_t, 4>>(),
                                         std::array<int64_t, 4>{x / header.chunk_width, y / header.chunk_height})
                    : chunk.next<int32_t>() == data.top + y;
            const std::string_view bytes = chunk.bytes(chunk.next<uint32_t>());
            if (!offsets.is_whole || !is_in_place || bytes.empty()) return {};
            chunks.push_back({{data.left + x, data.top + y, std::min(header.chunk_width, data.width - x),
                               std::min(header.chunk_height, data.height - y)},
                              bytes});
        }
    }
    return chunks;
}

/// Has tinyexr decompress one chunk at a time, as if it were a whole file, since it trusts a file's layout too far.
class ChunkDecoder {
public:
    explicit ChunkDecoder(const Header& header) : compression_(header.compression) {
        for (const exr::Channel& channel : header.channels) {
            channels_.push_back({.pixel_type = channel.type, .x_sampling = 1, .y_sampling = 1});
            types_.push_back(channel.type == TINYEXR_PIXELTYPE_HALF ? TINYEXR_PIXELTYPE_FLOAT : channel.type);
            pixel_bytes_ += channel.type == TINYEXR_PIXELTYPE_HALF ? 2 : 4;
        }
    }
    ChunkDecoder(const ChunkDecoder&) = delete;
    ChunkDecoder& operator=(const ChunkDecoder&) = delete;
    ~ChunkDecoder() { FreeEXRImage(&image_); }

    bool decode(const Chunk& chunk) {
        const size_t levels = chunk.place.width * chunk.place.height * channels_.size();
        const bool is_plain = chunk.bytes.size() == chunk.place.width * chunk.place.height * pixel_bytes_;
        if (levels > max_chunk_levels || (compression_ == TINYEXR_COMPRESSIONTYPE_NONE && !is_plain)) return false;

        const Start start{.size = static_cast<uint32_t>(chunk.bytes.size())};
        std::string file(reinterpret_cast<const char*>(&start), sizeof(start));
        file.append(chunk.bytes).append(chunk_padding, '\0');
        EXRHeader header{};
        header.data_window = {0, 0, static_cast<int>(chunk.place.width - 1), static_cast<int>(chunk.place.height - 1)};
        header.header_len = sizeof(start.header);
        header.channels = channels_.data();
        header.num_channels = static_cast<int>(channels_.size());
        header.pixel_types = header.requested_pixel_types = types_.data();
        header.compression_type = compression_;
        // A tile may be taller than a chunk of scan lines, so it is read as the one tile of a tiled file.
        header.tiled = 1;
        header.tile_size_x = static_cast<int>(chunk.place.width);
        header.tile_size_y = static_cast<int>(chunk.place.height);

        FreeEXRImage(&image_);
        image_ = {};
        const bool is_decoded = LoadEXRImageFromMemory(&image_, &header, reinterpret_cast<const uint8_t*>(file.data()),
                                                       file.size(), nullptr) == TINYEXR_SUCCESS;
        if (!is_decoded) image_ = {};  // tinyexr has freed it.
        return is_decoded;
    }

    [[nodiscard]] float level(size_t channel, size_t pixel) const {
        const unsigned char* levels = image_.tiles->images[channel];
        return types_[channel] == TINYEXR_PIXELTYPE_UINT
                   ? static_cast<float>(reinterpret_cast<const uint32_t*>(levels)[pixel])
                   : reinterpret_cast<const float*>(levels)[pixel];
    }

private:
    /// What comes before the pixels of a file with one tile.
    struct Start {
        std::array<uint32_t, 2> version{};
        uint32_t header = 0;
        std::array<uint32_t, 2> tile_offset{5 * sizeof(uint32_t), 0};
        std::array<uint32_t, 4> tile_and_level{};
        uint32_t size = 0;
    };

    int compression_;
    std::vector<EXRChannelInfo> channels_;
    std::vector<int> types_;
    size_t pixel_bytes_ = 0;
    EXRImage image_{};
};

void paste(const ChunkDecoder& decoder, const Window& place, const Sources& sources, const Window& display,
           Image<float>& image) {
    const int64_t right = std::min(place.left + place.width, display.left + display.width);
    const int64_t bottom = std::min(place.top + place.height, display.top + display.height);
    for (int64_t y = std::max(place.top, display.top); y < bottom; ++y) {
        for (int64_t x = std::max(place.left, display.left); x < right; ++x) {
            float* pixel = &image.levels[((y - display.top) * display.width + x - display.left) * image_channels];
            pixel[3] = 1;
            for (size_t c = 0; c < image_channels; ++c) {
                if (const std::optional<size_t> source = sources[c])
                    pixel[c] = decoder.level(*source, (y - place.top) * place.width + x - place.left);
            }
        }
    }
}

}  // namespace

bool is_exr(std::string_view file) {
    return file.starts_with("v/1\x01");
}

std::optional<Image<float>> read_exr(std::string_view file, uint32_t max_side, std::string& problem) {
    const auto fail = [&](std::string_view reason) {
        problem = reason;
        return std::nullopt;
    };
    const std::optional<Header> header = exr::read_header(file, problem);
    if (!header) return std::nullopt;
    const Window& display = header->display;
    for (const Window& window : {display, header->data})
        if (!check_image_size(window.width, window.height, max_side, problem)) return std::nullopt;
    const Sources sources = choose_channels(*header);
    if (sources == Sources()) return fail("none of its channels is called R, G, B, Y or A");
    const std::vector<Chunk> chunks = find_chunks(file, *header);
    if (chunks.empty()) return fail(exr::damaged);

    Image<float> image{static_cast<uint32_t>(display.width), static_cast<uint32_t>(display.height),
                       std::vector<float>(image_channels * display.width * display.height)};
    ChunkDecoder decoder(*header);
    for (const Chunk& chunk : chunks) {
        if (!decoder.decode(chunk)) return fail(exr::damaged);
        paste(decoder, chunk.place, sources, display, image);
    }
    return image;
}

}  // namespace rparticle
