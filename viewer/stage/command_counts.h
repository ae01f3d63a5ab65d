// Counting what the runtime records, which is the same on any device.
#pragma once

#include <vulkan/vulkan_core.h>

namespace rparticle {

struct CommandCounts {
    uint32_t dispatches = 0;
    uint32_t draws = 0;
    uint32_t barriers = 0;
    /// The barriers that wait for vertex or pixel shaders, or hold them up.
    uint32_t drawing_barriers = 0;
};

/// Stands in for vkGetInstanceProcAddr in rp_vk_desc.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL counting_loader(VkInstance instance, const char* name);

/// What this thread has recorded through that loader since the last call.
CommandCounts take_command_counts();

}  // namespace rparticle
