#include "document/text.h"

#include <array>

namespace rparticle {
namespace {

void append_utf8(uint32_t code, std::string& out) {
    const int trailing = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    constexpr std::array<uint32_t, 4> lead = {0, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(lead[trailing] | code >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](size_t at) -> uint32_t {
        return static_cast<uint8_t>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
               static_cast<uint8_t>(bytes[at + (big_endian ? 1 : 0)]);
    };
    std::string out;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
        uint32_t code = unit(at);
        if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        append_utf8(code, out);
    }
    return out;
}

}  // namespace

std::string normalize_text(std::string_view bytes) {
    // Without a mark, UTF-16 shows in the zero half of its first character.
    const bool big = bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0);
    const bool little = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0);
    const std::string decoded = big || little ? from_utf16(bytes, big) : std::string(bytes);
    std::string_view text = decoded;
    while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

    std::string out;
    out.reserve(text.size());
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r' || i + 1 == text.size() || text[i + 1] != '\n') out += text[i] == '\r' ? '\n' : text[i];
    }
    return out;
}

Location Locator::at(size_t offset) {
    if (offset < offset_) *this = Locator(text_);
    for (; offset_ < offset && offset_ < text_.size(); ++offset_) {
        if (text_[offset_] == '\n') {
            location_ = {location_.line + 1, 1};
        } else if ((text_[offset_] & 0xC0) != 0x80) {
            ++location_.column;
        }
    }
    return location_;
}

}  // namespace rparticle
