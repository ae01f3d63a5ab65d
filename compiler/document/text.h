// Text as people save it.
#pragma once

#include <string>
#include <string_view>

#include "document/diagnostics.h"

namespace rparticle {

/// UTF-8 with plain line feeds and no byte-order mark, from UTF-8 or UTF-16.
std::string normalize_text(std::string_view bytes);

/// Turns offsets into locations, quickly if they come in order.
class Locator {
public:
    explicit Locator(std::string_view text) : text_(text) {}
    Location at(size_t offset);

private:
    std::string_view text_;
    size_t offset_ = 0;
    Location location_{1, 1};
};

}  // namespace rparticle
