// Where the Vulkan back end's sorts keep their lists and their workings. shaders/sort.glsl says the same in GLSL.
#pragma once

#include "core/asset.h"
#include "rpfx/drawing.h"

namespace rparticle::runtime {

/// Words of a list's header: two indirect dispatches, and a draw for each renderer.
inline constexpr uint32_t header_pages_dispatch = 4;
inline constexpr uint32_t header_blocks_dispatch = 8;
inline constexpr uint32_t header_draws = 16;
inline constexpr uint32_t radix_digits = 256;

struct SortConstants {
    std::array<float, 3> eye;
    uint32_t kind;
    std::array<float, 3> forward;
    uint32_t phase;
    uint32_t list_at;
    uint32_t row_words;
    uint32_t sums_at;
    uint32_t seen_at;
    /// The first of the four rows that the radix sort works in.
    uint32_t sorted_row;
    uint32_t turn;
    uint32_t instances;
    uint32_t record_words;
    uint32_t particle_words;
    uint32_t key_word;
    int32_t motion_word;
    uint32_t is_local;
    uint32_t spans_at;
    uint32_t renderers;
};

/// In words from the start of the list.
struct SortLayout {
    uint64_t sums_at;
    uint64_t seen_at;
    uint64_t words;

    SortLayout(const rpfx::Sort& sort, uint64_t row_words, uint64_t slots) {
        constexpr std::array<uint64_t, 4> rows_by_kind = {1, 4, 10, 6};
        constexpr uint64_t block_entries = 1024;
        sums_at = rpfx::order_header_words + rows_by_kind[static_cast<size_t>(sort.kind())] * row_words;
        seen_at = sums_at + radix_digits * (row_words / block_entries + 2);
        words = seen_at + 2 * slots;
    }
};

}  // namespace rparticle::runtime
