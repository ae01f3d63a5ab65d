// What sorts put in order: items, which count the lanes of a page table, by keys of 32 bits.
#pragma once

#include <cstdint>
#include <span>

#include "rpfx/binding.h"

namespace rparticle::runtime {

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

/// No key lies outside it.
struct KeyRange {
    uint32_t least = 0;
    uint32_t most = UINT32_MAX;
};

/// Calls `visit(item)` for each lane that is in use, in rising order.
template <class Visit>
void each_item_of(std::span<const rpfx::Group> groups, Visit visit) {
    for (uint32_t index = 0; index < groups.size(); ++index) {
        const uint32_t first = index * rpfx::page_lanes;
        const uint32_t end = first + groups[index].end_lane();
        for (uint32_t item = first + groups[index].first_lane(); item < end; ++item) visit(item);
    }
}

}  // namespace rparticle::runtime
