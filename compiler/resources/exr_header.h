// The header of an OpenEXR file. tinyexr's own reader of headers aborts on some damaged ones.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rparticle::exr {

inline constexpr std::string_view damaged = "it is not a whole OpenEXR image";

/// Takes little-endian values from the front of some bytes. Past their end, it gives zeros and is no longer whole.
struct Reader {
    std::string_view rest;
    bool is_whole = true;

    std::string_view bytes(size_t count) {
        is_whole = is_whole && count <= rest.size();
        const std::string_view taken = is_whole ? rest.substr(0, count) : std::string_view();
        rest.remove_prefix(taken.size());
        return taken;
    }

    template <class Value>
    Value next() {
        Value value{};
        bytes(sizeof(Value)).copy(reinterpret_cast<char*>(&value), sizeof(Value));
        return value;
    }

    std::string_view text() {
        const std::string_view taken = bytes(rest.find('\0'));
        bytes(1);
        return taken;
    }
};

struct Window {
    int64_t left = 0;
    int64_t top = 0;
    int64_t width = 0;
    int64_t height = 0;
};

struct Channel {
    std::string_view name;
    int32_t type = 0;
};

struct Header {
    std::vector<Channel> channels;
    uint8_t compression = 0;
    /// The pixels that are stored, and the picture's frame.
    Window data;
    Window display;
    bool is_tiled = false;
    /// Of a tile, or of the scan lines that are compressed together.
    int64_t chunk_width = 0;
    int64_t chunk_height = 0;
    /// The rest of the file, which starts with the offsets of its chunks.
    std::string_view offsets;
};

/// On failure, `problem` gets the reason.
std::optional<Header> read_header(std::string_view file, std::string& problem);

}  // namespace rparticle::exr
