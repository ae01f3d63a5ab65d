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
    uint32_t slot = slot_of(ring, first);
    for (uint32_t done = 0; done < count;) {
        const uint32_t first_lane = slot % rpfx::page_lanes;
        const uint32_t lanes = std::min(rpfx::page_lanes - first_lane, count - done);
        *groups++ = {instance, ring.first_page + slot / rpfx::page_lanes, first_lane | (first_lane + lanes) << 8,
                     done - first_lane};
        done += lanes;
        slot = slot + lanes == ring.slots ? 0 : slot + lanes;
    }
    return groups;
}

}  // namespace rparticle::runtime
