// Sorts that keep equal keys in order.
#pragma once

#include "cpu/sort_entry.h"

namespace rparticle::runtime {

/// `spare` has as much room. Returns whichever of the two holds the result.
std::span<Entry> radix_sort(std::span<Entry> entries, Entry* spare);

/// Writes the groups' items to `items` in the order of `keys[item]`, and returns how many. It writes them from first
/// to last and never reads them, which suits a GPU's memory. `entries` and `spare` have room for as many.
uint32_t sort_items(std::span<const rpfx::Group> groups, const uint32_t* keys, KeyRange range, Entry* entries,
                    Entry* spare, uint32_t* items);

}  // namespace rparticle::runtime
