// The buffers that the Vulkan back end keeps for a system. Nothing here needs Vulkan itself.
#pragma once

#include <array>
#include <numeric>

#include "core/asset.h"
#include "vulkan/sort_layout.h"

namespace rparticle::runtime {

/// Bindings of the primitives' own, after those of the convention.
inline constexpr uint32_t control_binding = rpfx::binding_count;
inline constexpr uint32_t scratch_binding = control_binding + 1;
inline constexpr uint32_t all_bindings = scratch_binding + 1;

/// Words of the control buffer: two indirect dispatches, a draw for each renderer, then spans and ranks.
/// A system that raises events has two ranks for each group.
inline constexpr uint32_t control_kernel = 0;
inline constexpr uint32_t control_expand = 4;
inline constexpr uint32_t control_draws = 8;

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
    uint32_t first_element;
    uint32_t elements;
    uint32_t renderers;
    uint32_t spans_at;
    uint32_t ranks_at;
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
};

struct StorageSizes {
    /// By binding. Those that are the whole pool's count as 0 here.
    std::array<uint64_t, all_bindings> words{};
    uint32_t spans_at = 0;
    uint32_t ranks_at = 0;

    StorageSizes() = default;
    StorageSizes(const rpfx::System& system, uint32_t slots, uint32_t ring_pages, uint32_t max_groups)
        : spans_at(control_draws + 4 * size_of(system.renderers())), ranks_at(spans_at + 4 * slots) {
        // A dispatch of several rows is padded with groups that all work on one spare page.
        const uint64_t groups = uint64_t{slots} * max_groups + uint64_t{slots} * max_groups / 32768 + 1;
        const uint64_t particles = (uint64_t{slots} * ring_pages + 1) * rpfx::page_lanes * system.particle_words();
        words = {groups * rpfx::words_of<rpfx::Group>,
                 0,
                 uint64_t{slots} * system.state_words(),
                 size_of(system.table_words()),
                 particles,
                 groups * 2,
                 uint64_t{slots} * rpfx::words_of<rpfx::Ring>,
                 0,
                 0,
                 0,
                 ranks_at + groups * (system.outbox_words() > 0 ? 2 : 1),
                 particles};
    }
};

inline uint64_t vulkan_bytes(const Asset& asset, uint32_t system) {
    const rpfx::System& stored = asset.system(system);
    const StorageSizes sizes(stored, 1, rpfx::ring_pages(stored.reserved()), asset.max_groups(system));
    uint64_t words =
        std::reduce(sizes.words.begin(), sizes.words.end(), stored.shared_size() + asset.event_words(system));
    for (uint32_t i = 0; i < size_of(stored.sorts()); ++i)
        words +=
            SortLayout(*stored.sorts()->Get(i), uint64_t{rpfx::ring_pages(stored.reserved())} * rpfx::page_lanes, 1)
                .words;
    return words * sizeof(uint32_t);
}

}  // namespace rparticle::runtime
