// Commands on targets. A picture has few passes, so each simply waits for all before it.
#pragma once

#include <optional>

#include "stage/resources.h"

namespace rparticle {

struct Attachment {
    const Target* target = nullptr;
    /// What every channel starts out as. Without it, the target keeps what it holds.
    std::optional<float> clear;
};

/// Renders to the whole of a colour target, a depth target, or both.
void record_pass(VkCommandBuffer commands, const Attachment& color, const Attachment& depth,
                 const std::function<void()>& draw);

/// Between targets of one size and format.
void record_copy(VkCommandBuffer commands, const Target& from, const Target& to);

/// The host can read the pixels once the commands have finished.
void record_download(VkCommandBuffer commands, const Target& from, const HostBuffer& to);

}  // namespace rparticle
