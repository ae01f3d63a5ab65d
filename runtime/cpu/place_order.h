// Puts particles in order of place, so that those of one vector take the same way through a table.
#pragma once

#include "cpu/sort_entry.h"

namespace rparticle::runtime {

struct Places {
    /// What the entries' items count the lanes of. There are at most 256.
    std::span<const rpfx::Group> groups;
    const uint32_t* particles;
    uint32_t particle_words;
};

/// The entries' items are in rising order, and those of an instance stay together. Otherwise as radix_sort().
std::span<Entry> sort_by_place(const Places& places, std::span<Entry> entries, Entry* spare);

}  // namespace rparticle::runtime
