#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace rparticle::runtime {

/// One instance's messages, in the order of their steps. Those that it has heard stay, to be heard again after a seek.
/// A snapshot can fill it with anything.
class Mailbox {
public:
    struct Letter {
        /// From the end of the prewarm.
        uint32_t step;
        uint16_t ear;
        uint16_t hops;
    };

    /// The oldest that has been heard makes room. If none has, this one is lost.
    void post(const Letter& letter) {
        const auto is_same = [&](const Letter& other) { return other.step == letter.step && other.ear == letter.ear; };
        count_ = static_cast<uint32_t>(letters().size());
        heard_ = std::min(heard_, count_);
        if (std::ranges::any_of(letters(), is_same) || (count_ == letters_.size() && heard_ == 0)) return;
        if (count_ == letters_.size()) {
            std::ranges::rotate(letters_, letters_.begin() + 1);
            --count_;
            --heard_;
        }
        uint32_t place = count_++;
        for (; place > heard_ && letters_[place - 1].step > letter.step; --place) letters_[place] = letters_[place - 1];
        letters_[place] = letter;
    }

    /// The next that is due by that step, or null.
    const Letter* take(int64_t step) {
        return heard_ < letters().size() && letters_[heard_].step <= step ? &letters_[heard_++] : nullptr;
    }

    [[nodiscard]] std::span<const Letter> letters() const {
        return std::span(letters_).first(std::min<size_t>(count_, letters_.size()));
    }
    void rewind() { heard_ = 0; }

private:
    uint32_t count_ = 0;
    uint32_t heard_ = 0;
    std::array<Letter, 128> letters_{};
};

}  // namespace rparticle::runtime
