// Notes the ranges of instances' particles.
#pragma once

#include <span>

#include "core/memory.h"
#include "rpfx/binding.h"
#include "rpfx/ranges.h"

namespace rparticle::runtime {

/// What to measure in a system, and where to note it.
struct Ranging {
    /// By instance.
    rpfx::Ranges* ranges = nullptr;
    const rpfx::Group* groups = nullptr;
    const uint32_t* particles = nullptr;
    uint32_t particle_words = 0;
    uint32_t stamp = 0;
    /// As in rpfx::Reach, but 0 for none: that is the position's.
    uint32_t motion_word = 0;
    uint32_t peak_word = 0;
    /// Whether other threads may widen the same ranges.
    bool is_shared = false;

    /// How many of the ranges are measured.
    [[nodiscard]] size_t count() const { return motion_word != 0 ? 6 : 3; }
};

/// Ranges that hold nothing. A motion that is not measured is zero.
rpfx::Ranges empty_ranges(const Ranging& ranging);

/// Widens the ranges by one lane of a group.
void widen_by_lane(const Ranging& ranging, const rpfx::Group& group, uint32_t lane);

/// Keeps an instance's extremes for each lane of a vector, until it is flushed or meets another instance.
struct RangeMeter {
    static constexpr uint32_t no_instance = ~0U;

    explicit RangeMeter(const Ranging& given) : ranging(given) {}  // NOLINT(*-member-init): it needs no values yet

    const Ranging& ranging;
    uint32_t instance = no_instance;
    /// Six of the lowest, six of the highest, and the peak.
    alignas(memory_alignment) std::array<std::array<uint32_t, 16>, 13> extremes;
};

struct RangeMeasures {
    /// Takes in some groups. The first argument is a RangeMeter, so that it can be a plan's listener.
    void (*widen)(void* meter, uint32_t first_group, uint32_t end_group) = nullptr;
    void (*flush)(RangeMeter& meter) = nullptr;
};

RangeMeasures choose_range_measures();

}  // namespace rparticle::runtime
