// A file, told as its differences from the last. An edit of numbers changes a few hundred bytes of an asset.
#pragma once

#include <span>

#include "wire/message.h"

namespace rparticle::link {

struct Patch {
    std::vector<rplink::Piece> pieces;
    std::string payload;
};

Patch make_patch(std::string_view base, std::string_view wanted);
/// Throws a Fault if it does not fit the base.
std::string apply_patch(std::string_view base, std::span<const rplink::Piece> pieces, std::string_view payload);

}  // namespace rparticle::link
