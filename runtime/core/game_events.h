#pragma once

#include "core/asset.h"
#include "rpfx/script.h"

namespace rparticle::runtime {

/// All that is needed to make sense of an instance's events, which it may not outlive.
struct InstanceStamp {
    uint32_t generation = 0;
    uint32_t epoch = 0;
    uint64_t steps = 0;
    int64_t played_from = 0;
    Place origin{};
};

/// A pool's events, from their queues until the game takes them.
class GameEvents {
public:
    [[nodiscard]] bool allocate(const Asset& asset, uint32_t slots, const Allocator& allocator);
    /// `words` are one instance's queue.
    void add(const Asset& asset, uint32_t queue, uint32_t slot, const InstanceStamp& stamp, const uint32_t* words);
    /// `index` is that of the script's signal, or for a loop, of its state.
    void add(rp_event_kind kind, uint32_t index, uint32_t slot, const InstanceStamp& stamp, double step,
             const rpfx::SignalWords& signal);

    /// The oldest, in the host's space.
    [[nodiscard]] std::optional<rp_event> take(const Asset& asset, uint32_t pool_index, const Services& services);

    [[nodiscard]] uint64_t lost() const { return lost_; }

private:
    struct Waiting {
        rpfx::GameEvent event;
        Place origin;
        double seconds;
        uint32_t generation;
        uint32_t slot;
        /// Of its queue, its signal or its state.
        uint32_t index;
        rp_event_kind kind;
        float distance;
        float volume;
        float pitch;
    };

    Waiting& push() { return waiting_[(first_ + count_++) % waiting_.size()]; }

    /// A ring.
    Array<Waiting> waiting_;
    size_t first_ = 0;
    size_t count_ = 0;
    uint64_t lost_ = 0;
};

}  // namespace rparticle::runtime
