// A device may run the commands between two barriers in any order, but the software driver keeps to theirs, and
// validation does not report two shaders that write one buffer. So tests turn that order round.
#pragma once

#include <vulkan/vulkan_core.h>

namespace rparticle::test {

/// Stands in for vkGetInstanceProcAddr in rp_vk_desc. Dispatches and uploads wait for the next barrier, and are then
/// recorded last to first. It serves one context at a time, whose pools must last as long.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL reversing_loader(VkInstance instance, const char* name);

}  // namespace rparticle::test
