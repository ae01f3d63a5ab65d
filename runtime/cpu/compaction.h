// Closes the gaps that the dead leave in rings, keeping birth order.
#pragma once

#include <span>

#include "rpfx/binding.h"

namespace rparticle::runtime {

/// Which way survivors move. The particles on that side of the pass stay where they are.
enum class Closing : uint8_t { TowardsYoung, TowardsOld };

/// One pass's removals. It is handed the pass's groups a run at a time, starting from the end that it closes towards.
struct Compaction {
    rpfx::Ring* rings;
    uint32_t* particles;
    uint32_t particle_words;
    Closing closing;
    /// The instance that it has got to, and how many of that one's particles it has removed.
    uint32_t instance = 0;
    uint32_t removed = 0;
    /// Of all instances.
    uint32_t moved_pages = 0;

    /// After the last run, and between instances.
    void finish_instance() {
        if (removed == 0) return;
        rpfx::Ring& ring = rings[instance];
        ring.count -= removed;
        if (closing == Closing::TowardsYoung)
            ring.head += removed - (ring.head + removed >= ring.slots ? ring.slots : 0);
        removed = 0;
    }
};

/// `marks` has two words for each of the groups.
using Compactor = void (*)(Compaction& compaction, std::span<const rpfx::Group> groups, const uint32_t* marks);

Compactor choose_compactor();

}  // namespace rparticle::runtime
