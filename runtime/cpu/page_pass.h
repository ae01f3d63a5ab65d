// Runs a pass over pages of particles, so that no vector is spent on a few lanes.
#pragma once

#include "cpu/pass_plans.h"
#include "cpu/range_meter.h"

namespace rparticle::runtime {

inline constexpr size_t mark_words_per_group = rpfx::page_lanes / 32;
/// A shortcut has as many again for what it sets aside.
inline constexpr size_t shortcut_words_per_group = 2 * mark_words_per_group;

struct PagePass {
    /// What run() is given at once. It is enough to fill vectors with rare lanes, and still fits a level-2 cache.
    static constexpr uint32_t max_groups = 256;
    /// What run() needs.
    static size_t scratch_words(const PassPlans& plans);

    const PassPlans& plans;
    const Buffers& buffers;
    std::span<const rpfx::Group> groups;
    uint32_t particle_words;
    std::span<uint32_t> shortcut_marks;
    /// Null unless ranges are to be noted on the way.
    const Ranging* ranging = nullptr;
    RangeMeasures measures;

    /// It clears the groups' marks first.
    void run(uint32_t first, uint32_t end, uint32_t* scratch) const;
};

}  // namespace rparticle::runtime
