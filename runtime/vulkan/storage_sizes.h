// The buffers that the Vulkan back end keeps for a system. Nothing here needs Vulkan itself.
#pragma once

#include <array>
#include <bit>
#include <numeric>

#include "core/asset.h"
#include "vulkan/bindings.h"
#include "vulkan/sort_layout.h"

namespace rparticle::runtime {

/// Words of the control buffer: two indirect dispatches, a draw for each renderer, then spans and tallies.
/// A system that raises events has two tallies for each group.
inline constexpr uint32_t control_kernel = 0;
inline constexpr uint32_t control_expand = 4;
inline constexpr uint32_t control_draws = 8;

/// See shaders/boxes.glsl.
inline constexpr uint32_t box_words = 6;

/// The header of an empty list of moves; see shaders/moves.glsl.
inline constexpr std::array<uint32_t, 4> no_moves = {0, 1, 1, 0};

/// How shaders/rank.comp shares out a ring. Small rings share a work group. Only a large one is cut into tiles, since
/// that takes one more dispatch and barrier.
struct RankTiles {
    uint32_t pages;
    uint32_t count;
    uint32_t team;

    explicit RankTiles(uint32_t ring_pages)
        : pages(ring_pages <= 2048 ? ring_pages : 512),
          count((ring_pages + pages - 1) / pages),
          team(std::min(std::bit_ceil((pages + 3) / 4), rpfx::page_lanes)) {}
};

struct PrimitiveConstants {
    uint32_t domain;
    uint32_t wanted_flag;
    uint32_t instances;
    uint32_t record_words;
    uint32_t capacity;
    uint32_t ring_pages;
    uint32_t spare_page;
    uint32_t particle_words;
    uint32_t state_words;
    uint32_t count_word;
    uint32_t brood;
    uint32_t renderers;
    uint32_t spans_at;
    uint32_t tallies_at;
    /// Which of its runs a primitive is in.
    uint32_t phase;
    /// The queue that is filled or emptied. Without one, its stride is 0.
    uint32_t queue_first;
    uint32_t queue_stride;
    uint32_t queue_capacity;
    uint32_t event_words;
    uint32_t event_row;
    uint32_t outbox_words;
    uint32_t is_local;
    /// Where the instances' boxes are in the inbox. The cameras' planes follow those of all slots.
    uint32_t boxes_at;
    uint32_t planes_at;
    /// Those that cull; 0 for none.
    uint32_t cameras;
    /// An instance with one of these flags is passed over.
    uint32_t unwanted_flags;
    /// Whether the plan writes the page table itself.
    uint32_t plan_lists;
    /// Where the list of moves is in the scratch buffer, and which of its two headers is in use.
    uint32_t moves_at;
    uint32_t turn;
    /// As in RankTiles.
    uint32_t tile_pages;
    uint32_t team;
};
static_assert(sizeof(PrimitiveConstants) <= 128, "no more is promised for push constants");

struct StorageSizes {
    /// By binding. Those that are the whole pool's count as 0 here.
    std::array<uint64_t, all_bindings> words{};
    uint32_t spans_at = 0;
    uint32_t tallies_at = 0;
    uint32_t moves_at = 0;

    StorageSizes() = default;
    StorageSizes(const Asset& asset, uint32_t index, uint32_t slots, uint32_t ring_pages)
        : spans_at(control_draws + 4 * size_of(asset.system(index).renderers())), tallies_at(spans_at + 3 * slots) {
        const rpfx::System& system = asset.system(index);
        // A dispatch of several rows is padded with groups that all work on one spare page.
        const uint64_t pages = uint64_t{slots} * ring_pages;
        const uint64_t groups = pages + pages / 32768 + 1;
        const uint64_t particles = (pages + 1) * rpfx::page_lanes * system.particle_words();
        moves_at = static_cast<uint32_t>(particles);
        words = {groups * rpfx::words_of<rpfx::Group>,
                 0,
                 uint64_t{slots} * system.state_words(),
                 size_of(system.table_words()),
                 particles,
                 groups * 2,
                 uint64_t{slots} * rpfx::words_of<rpfx::Ring>,
                 0,
                 groups * rpfx::page_lanes * asset.outbox_rows(index),
                 0,
                 tallies_at + (system.outbox_words() > 0 ? 2 * groups : uint64_t{slots} * RankTiles(ring_pages).count),
                 particles + 2 * no_moves.size() + 4 * pages};
    }
};

inline uint64_t vulkan_bytes(const Asset& asset, uint32_t system) {
    const rpfx::System& stored = asset.system(system);
    StorageSizes sizes(asset, system, 1, rpfx::ring_pages(stored.reserved()));
    // The events' words include it.
    sizes.words[static_cast<size_t>(rpfx::Binding::Outbox)] = 0;
    uint64_t words =
        std::reduce(sizes.words.begin(), sizes.words.end(), stored.shared_size() + asset.event_words(system));
    for (uint32_t i = 0; i < size_of(stored.sorts()); ++i)
        words +=
            SortLayout(*stored.sorts()->Get(i), uint64_t{rpfx::ring_pages(stored.reserved())} * rpfx::page_lanes, 1)
                .words;
    return words * sizeof(uint32_t);
}

}  // namespace rparticle::runtime
