#pragma once

#include <rparticle/rparticle_vulkan.h>

#include "stage/scenery.h"
#include "stage/screen_pass.h"

namespace rparticle {

/// Paints what is behind the effects: a background or a landscape, and the grid. It writes no depth, and no alpha.
class Backdrop {
public:
    explicit Backdrop(const Gpu& gpu);

    /// The ground takes the lights of `view`. `shadow_map` is null unless the view has one. Once for each frame.
    void record(VkCommandBuffer commands, const Target& scene, const Camera& camera, const Scenery& scenery,
                const rp_vk_view& view, const Target* shadow_map) const;

private:
    HostBuffer uniforms_;
    /// A set must be bound even if it is not read.
    Target no_shadow_map_;
    ScreenPass pass_;
};

}  // namespace rparticle
