// The dispatches of one step of a pool, and an order in which they need few barriers.
#pragma once

#include "core/pool.h"
#include "vulkan/hazards.h"

namespace rparticle::runtime {

/// Up to this many groups, the one work group that plans a pass lists them in less time than a barrier takes.
inline constexpr uint64_t most_groups_in_plan = 4096;

struct Dispatch {
    /// Each is a kernel, or a run of one of the primitives in shaders/.
    enum class Kind : uint8_t {
        Plan,
        Expand,
        TallyDead,
        Rank,
        MoveOut,
        MoveBack,
        TallyEvents,
        SumEvents,
        CopyEvents,
        Bounds,
        Kernel
    };

    Kind kind{};
    uint32_t system = 0;
    uint32_t pass = 0;
    /// The one that it empties or fills, or -1.
    int32_t queue = -1;
    uint64_t level = 0;
};

/// All that its shader can touch, which is what validation goes by.
Use use_of(const Dispatch& dispatch, const Asset& asset);

class Schedule {
public:
    rp_result create(const Pool& pool);

    /// Pass by pass. Each starts with its plan, unless it goes on solving.
    [[nodiscard]] std::span<const Dispatch> in_order() const { return {in_order_.data(), in_order_.size()}; }
    /// Each as early as those that it depends on allow, so systems run side by side unless events pass between them.
    [[nodiscard]] std::span<const Dispatch* const> by_level() const { return {by_level_.data(), by_level_.size()}; }

private:
    Array<Dispatch> in_order_;
    Array<const Dispatch*> by_level_;
};

}  // namespace rparticle::runtime
