// The living particles of one system in all of a CPU pool's instances, as sorts see them.
#pragma once

#include <bit>

#include "core/pool.h"
#include "cpu/sort_entry.h"

namespace rparticle::runtime {

struct Sight {
    std::array<float, 3> eye;
    std::array<float, 3> forward;
};

struct Crowd {
    const Pool& pool;
    const rpfx::System& system;
    ParticleView view;
    std::span<const rpfx::Group> groups;

    [[nodiscard]] uint32_t instance(uint32_t item) const { return groups[item / rpfx::page_lanes].instance; }
    [[nodiscard]] const uint32_t* row(const rpfx::Group& group, uint32_t word) const {
        return view.words + (size_t{group.page} * system.particle_words() + word) * rpfx::page_lanes;
    }
    [[nodiscard]] uint32_t word(uint32_t item, uint32_t word) const {
        return row(groups[item / rpfx::page_lanes], word)[item % rpfx::page_lanes];
    }

    /// Calls `visit(item)` for each, in the order in which they are stored.
    template <class Visit>
    void each_item(Visit visit) const {
        each_item_of(groups, visit);
    }
};

/// Of the instances that are drawn. `page_table` has room for all of the system's pages.
Crowd gather_crowd(const Pool& pool, uint32_t system, const ParticleView& view, rpfx::Group* page_table);

}  // namespace rparticle::runtime
