// The CPU's version of each kind of sort.
#pragma once

#include "cpu/crowd.h"

namespace rparticle::runtime {

/// Room for any of a pool's sorts to work in.
struct SortScratch {
    Array<uint32_t> keys;
    Array<Entry> entries;
    Array<Entry> spare;
};

/// One sort of one system, for one view.
class CpuSort {
public:
    /// `row_words` is the most items that there can be.
    [[nodiscard]] bool allocate(const Pool& pool, const rpfx::Sort& sort, uint32_t row_words, SortScratch& scratch);
    /// Writes the list that drawing.h describes, without reading it, and returns its number of entries. Its rows
    /// are `stride` words apart, which is no less than the lanes of the crowd's pages.
    uint32_t run(const rpfx::Sort& sort, const Crowd& crowd, const Sight& sight, SortScratch& scratch, uint32_t* list,
                 uint32_t stride);

private:
    /// What an instance was like when it was last sorted.
    struct Seen {
        uint32_t epoch = 0;
        uint32_t born = 0;
        /// That of its oldest particle, in this frame.
        uint32_t first_item = 0;
    };

    std::span<Entry> carry_on(const rpfx::Sort& sort, const Crowd& crowd, SortScratch& scratch);
    /// Replaces what is remembered by the entries of those that still live, and returns them.
    std::span<Entry> find_survivors(const rpfx::Sort& sort, const Crowd& crowd, const uint32_t* keys);

    /// The last frame's order, as an instance above an id.
    Array<Entry> remembered_;
    size_t remembered_count_ = 0;
    Array<Seen> seen_;
    /// The passes of the network so far.
    uint32_t turn_ = 0;
};

/// The rows that a sort's list has when it is drawn.
uint32_t list_rows(const rpfx::Sort& sort);

/// What a system's sorts take for one instance and one view.
uint64_t cpu_sort_bytes(const rpfx::System& system);

}  // namespace rparticle::runtime
