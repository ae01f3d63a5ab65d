// Describing the camera, the sun and the lights to the runtime.
#pragma once

#include <rparticle/rparticle_vulkan.h>

#include "stage/host.h"
#include "stage/scenery.h"

namespace rparticle {

/// With the scenery's light and fog, but no images or lights of the effects'.
rp_vk_view camera_view(const Camera& camera, const Scenery& scenery, const VkViewport& viewport);

/// For a shadow map that covers what lies round the camera's target.
rp_vk_view sun_view(const Camera& camera, float aspect, const Scenery& scenery, const VkViewport& viewport);

/// Has `view` take its shadows from a map that was drawn through `sun`.
void give_shadows(rp_vk_view& view, const rp_vk_view& sun, const Target& map);

/// As many of the effects' lights as a view takes: those that are brightest round the camera's target.
std::vector<rp_light> choose_lights(const Host& host, const Camera& camera);

}  // namespace rparticle
