#include "wire/patch.h"

#include <algorithm>

namespace rparticle::link {
namespace {

constexpr uint32_t from_payload = 0xFFFFFFFF;
constexpr size_t least_block = 256;
/// So that the pieces fit a message's table.
constexpr size_t most_blocks = 1 << 16;

void extend(std::vector<rplink::Piece>& pieces, uint32_t from, uint32_t size) {
    const rplink::Piece last = pieces.empty() ? rplink::Piece() : pieces.back();
    const bool goes_on =
        !pieces.empty() && from == (last.from() == from_payload ? from_payload : last.from() + last.size());
    if (goes_on) pieces.back() = {last.from(), last.size() + size};
    if (!goes_on) pieces.emplace_back(from, size);
}

}  // namespace

Patch make_patch(std::string_view base, std::string_view wanted) {
    Patch patch;
    const size_t block_size = std::max(least_block, wanted.size() / most_blocks + 1);
    for (size_t at = 0; at < wanted.size(); at += block_size) {
        const std::string_view block = wanted.substr(at, block_size);
        uint32_t from = from_payload;
        // What has not changed is as far from the start as it was, or from the end.
        for (const size_t place : {at + base.size() - wanted.size(), at}) {
            if (from == from_payload && place < base.size() && base.substr(place, block.size()) == block)
                from = static_cast<uint32_t>(place);
        }
        if (from == from_payload) patch.payload += block;
        extend(patch.pieces, from, static_cast<uint32_t>(block.size()));
    }
    return patch;
}

std::string apply_patch(std::string_view base, std::span<const rplink::Piece> pieces, std::string_view payload) {
    uint64_t size = 0;
    for (const rplink::Piece& piece : pieces) size += piece.size();
    if (size > max_payload_bytes)
        throw Fault("it sent an asset of " + std::to_string(size) + " bytes, and the limit is " +
                    std::to_string(max_payload_bytes));
    std::string file;
    file.reserve(std::min<uint64_t>(size, base.size() + payload.size()));
    for (const rplink::Piece& piece : pieces) {
        const bool is_new = piece.from() == from_payload;
        const std::string_view source = is_new ? payload : base.substr(std::min<size_t>(piece.from(), base.size()));
        if (piece.size() > source.size()) throw Fault("it sent a change that does not fit its last asset");
        file += source.substr(0, piece.size());
        if (is_new) payload.remove_prefix(piece.size());
    }
    return file;
}

}  // namespace rparticle::link
