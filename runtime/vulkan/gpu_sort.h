// The dispatches of a sort on the device.
#pragma once

#include <optional>

#include "vulkan/primitives.h"
#include "vulkan/sort_layout.h"

namespace rparticle::runtime {

struct SortRun {
    VkPipeline pipeline = VK_NULL_HANDLE;
    uint32_t phase = 0;
    /// Its work groups. With none, the dispatch is at that word of the list's header.
    uint32_t groups = 0;
    uint32_t header_word = header_pages_dispatch;
    /// For the radix sort, the byte. A pass of the merge network takes the list's own count instead.
    uint32_t turn = 0;
    bool is_network_pass = false;
};

/// Empty after the last. A barrier has to come between each and the next.
std::optional<SortRun> nth_run(const rpfx::Sort& sort, uint32_t nth, uint32_t instances, const Primitives& primitives);

}  // namespace rparticle::runtime
