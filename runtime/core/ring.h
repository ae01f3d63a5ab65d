// Finding particles in a ring of pages.
#pragma once

#include <algorithm>
#include <cstddef>

#include "rpfx/binding.h"

namespace rparticle::runtime {

/// The slot of the particle with `index` older ones.
inline uint32_t slot_of(const rpfx::Ring& ring, uint32_t index) {
    return (ring.head + index) % ring.slots;
}

/// Where a slot's first word is.
inline size_t address_of(const rpfx::Ring& ring, uint32_t slot, uint32_t particle_words) {
    const size_t page = ring.first_page + slot / rpfx::page_lanes;
    return page * particle_words * rpfx::page_lanes + slot % rpfx::page_lanes;
}

/// A bit for each. A group has at least one.
inline uint64_t lanes_in_use(const rpfx::Group& group) {
    return (~uint64_t{0} >> (rpfx::page_lanes - group.end_lane())) & (~uint64_t{0} << group.first_lane());
}

/// Writes the page table for `count` particles from the one with `first` older ones. Returns its end.
inline rpfx::Group* list_pages(rpfx::Group* groups, uint32_t instance, const rpfx::Ring& ring, uint32_t first,
                               uint32_t count) {
    using rpfx::page_lanes;
    if (count == 0) return groups;
    const uint32_t slot = slot_of(ring, first);
    const uint32_t first_lane = slot % page_lanes;
    const uint32_t pages = (first_lane + count + page_lanes - 1) / page_lanes;
    const uint32_t first_page = ring.first_page + slot / page_lanes;
    const uint32_t ring_pages = ring.slots / page_lanes;
    const uint32_t before_wrap = ring_pages - slot / page_lanes;
    for (uint32_t i = 0; i < pages; ++i)
        groups[i] = {instance, first_page + i - (i < before_wrap ? 0 : ring_pages), page_lanes << 8,
                     i * page_lanes - first_lane};
    groups[pages - 1].lanes = ((first_lane + count - 1) % page_lanes + 1) << 8;
    groups[0].lanes |= first_lane;
    return groups + pages;
}

}  // namespace rparticle::runtime
