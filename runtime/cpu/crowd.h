// The living particles of one system in all of a CPU pool's instances, as sorts see them.
#pragma once

#include <bit>

#include "core/pool.h"

namespace rparticle::runtime {

struct Sight {
    std::array<float, 3> eye;
    std::array<float, 3> forward;
};

/// A key above an item; see drawing.h.
using Entry = uint64_t;

inline Entry make_entry(uint32_t key, uint32_t item) {
    return uint64_t{key} << 32 | item;
}
inline uint32_t key_of(Entry entry) {
    return static_cast<uint32_t>(entry >> 32);
}
inline uint32_t item_of(Entry entry) {
    return static_cast<uint32_t>(entry);
}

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

    /// Writes the key of each living item at that item's index. The farthest has the smallest.
    void find_keys(const rpfx::Sort& sort, const Sight& sight, uint32_t* keys) const;

    /// Calls `visit(item)` for each, in the order in which they are stored.
    template <class Visit>
    void each_item(Visit visit) const {
        for (uint32_t index = 0; index < groups.size(); ++index) {
            const uint32_t first = index * rpfx::page_lanes;
            for (uint32_t lane = groups[index].first_lane(), end = groups[index].end_lane(); lane < end; ++lane)
                visit(first + lane);
        }
    }
};

/// Of the instances that are drawn. `page_table` has room for all of the system's pages.
Crowd gather_crowd(const Pool& pool, uint32_t system, const ParticleView& view, rpfx::Group* page_table);

}  // namespace rparticle::runtime
