#pragma once

#include <string>
#include <string_view>

namespace rparticle {

struct Slip {
    size_t offset;
    std::string message;
};

/// Says in a user's words why JSON does not parse. `token` is where the token that the parser refused starts,
/// `previous_end` where the one before it ended, and `complaint` is the parser's own message.
Slip explain_slip(std::string_view text, size_t previous_end, size_t token, std::string_view complaint);

}  // namespace rparticle
