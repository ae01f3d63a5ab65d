#pragma once

#include "stage/backdrop.h"
#include "stage/host.h"

namespace rparticle {

/// Draws the backdrop and the effects in linear light, phase by phase, as a game would.
class Scene {
public:
    explicit Scene(const Gpu& gpu) : gpu_(gpu), backdrop_(gpu) {}

    /// Before the first frame. The targets have `samples` x `samples` pixels for each of the picture's.
    void resize(VkExtent2D picture_size, uint32_t samples, uint32_t shadow_side);

    /// Before each frame: learns which phases the effects need, and makes the targets that those take.
    void prepare(const Host& host, const Scenery& scenery);
    /// Returns the light, whose alpha is how much the effects cover.
    const Target& record(VkCommandBuffer commands, const Host& host, const Camera& camera,
                         const Scenery& scenery) const;

private:
    const Gpu& gpu_;
    uint32_t samples_ = 1;
    VkExtent2D shadow_size_{};
    std::unique_ptr<Target> color_;
    std::unique_ptr<Target> depth_;
    Backdrop backdrop_;
    uint32_t phases_ = 0;
    /// Each is null unless the coming frame uses it.
    std::unique_ptr<Target> color_copy_;
    std::unique_ptr<Target> depth_copy_;
    std::unique_ptr<Target> shadow_map_;
    /// The runtime's pipelines always write colour.
    std::unique_ptr<Target> shadow_color_;
};

}  // namespace rparticle
