#pragma once

#include <cstring>

#include "core/memory.h"

namespace rparticle::runtime {

/// A pool's copy of its asset's shared words, with what the game supplies after them. It knows which have changed,
/// so that only those go to the GPU.
class InputWords {
public:
    /// Returns the address of that many more words. They are there after allocate().
    uint32_t reserve(uint64_t count) { return static_cast<uint32_t>(std::exchange(reserved_, reserved_ + count)); }
    [[nodiscard]] uint64_t reserved() const { return reserved_; }
    [[nodiscard]] bool allocate(const Allocator& allocator) {
        return words_.grow(allocator, reserved_) && changed_.grow(allocator, (reserved_ + block - 1) / block);
    }

    [[nodiscard]] std::span<uint32_t> all() const { return words_; }

    /// Words that the caller is about to write.
    std::span<uint32_t> change(size_t at, size_t count) {
        if (count == 0) return {};
        std::fill(&changed_[at / block], &changed_[(at + count - 1) / block] + 1, 1);
        has_changes_ = true;
        return all().subspan(at, count);
    }

    template <class Struct>
    void write(size_t at, const Struct& value) {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        if (std::memcmp(&words_[at], bytes.data(), bytes.size()) != 0)
            std::memcpy(change(at, bytes.size() / sizeof(uint32_t)).data(), bytes.data(), bytes.size());
    }

    [[nodiscard]] bool has_changes() const { return has_changes_; }

    /// Calls `send(address, words)` for each run that has changed since the last call.
    template <class Send>
    void take_changes(Send send) {
        for (uint8_t* first = changed_.begin(); (first = std::find(first, changed_.end(), 1)) != changed_.end();) {
            uint8_t* end = std::find(first, changed_.end(), 0);
            const size_t at = (first - changed_.begin()) * block;
            send(at, all().subspan(at, std::min<size_t>((end - first) * block, words_.size() - at)));
            std::fill(first, end, 0);
        }
        has_changes_ = false;
    }

private:
    static constexpr size_t block = 256;

    uint64_t reserved_ = 0;
    Array<uint32_t> words_;
    Array<uint8_t> changed_;
    bool has_changes_ = false;
};

}  // namespace rparticle::runtime
