// Which of a pool's commands have to wait for which. Nothing here needs Vulkan itself.
#pragma once

#include <bit>

#include "core/memory.h"
#include "vulkan/bindings.h"

namespace rparticle::runtime {

/// What a command does with a pool's buffers, which are the bits of `buffers`.
struct Use {
    static constexpr uint32_t every_system = ~0U;

    uint32_t system = every_system;
    uint32_t reads = 0;
    uint32_t writes = 0;
    /// Written, but in a way that does not disturb others that share them: elsewhere, or by atomics.
    uint32_t shares = 0;
    /// The queue of events that it has to itself, or -1.
    int32_t queue = -1;
    bool is_transfer = false;
};

/// Puts commands in levels. Those of one level may run side by side, once all earlier levels have finished.
class Hazards {
public:
    [[nodiscard]] bool allocate(const Allocator& allocator, uint32_t systems, uint32_t queues) {
        systems_ = systems;
        return free_from_.grow(allocator, queues_at() + queues);
    }

    /// The first level after all the noted commands that it conflicts with.
    [[nodiscard]] uint64_t earliest(const Use& use) const {
        uint64_t level = 0;
        each(use, [&](const FreeFrom& free, Way way) {
            for (const Way other : {Read, Write, Share}) {
                if (way != other || way == Write) level = std::max(level, free[other]);
            }
        });
        return level;
    }

    void note(const Use& use, uint64_t level) {
        each(use, [&](FreeFrom& free, Way way) { free[way] = std::max(free[way], level + 1); });
    }

private:
    enum Way : uint8_t { Read, Write, Share };
    /// For each way of using a buffer, the level after the last that did.
    using FreeFrom = std::array<uint64_t, 3>;

    [[nodiscard]] size_t queues_at() const { return size_t{std::max(systems_, 1U)} * buffers::count; }

    template <class Visit>
    void each(const Use& use, Visit visit) const {
        const bool is_for_all = use.system == Use::every_system;
        for (const auto& [way, used] : {std::pair{Read, use.reads}, {Write, use.writes}, {Share, use.shares}}) {
            for (uint32_t left = used & buffers::all; left != 0; left &= left - 1) {
                const int buffer = std::countr_zero(left);
                const bool is_common = (buffers::of_the_pool >> buffer & 1) != 0;
                const uint32_t first = is_common || is_for_all ? 0 : use.system;
                const uint32_t end = is_for_all && !is_common ? systems_ : first + 1;
                for (size_t system = first; system < end; ++system)
                    visit(free_from_[system * buffers::count + buffer], way);
            }
        }
        if (use.queue >= 0) visit(free_from_[queues_at() + use.queue], Write);
    }

    uint32_t systems_ = 0;
    Array<FreeFrom> free_from_;
};

}  // namespace rparticle::runtime
