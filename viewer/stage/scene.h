#pragma once

#include "stage/backdrop.h"
#include "stage/host.h"

namespace rparticle {

/// What a picture can give up to be drawn sooner, besides its size.
struct Detail {
    bool is_supersampled = true;
    uint32_t shadow_side = 2048;
    /// As in rp_vk_view.
    uint32_t land_cells = 0;

    bool operator==(const Detail&) const = default;
};

/// Draws the backdrop and the effects in linear light, phase by phase, as a game would.
class Scene {
public:
    explicit Scene(const Gpu& gpu) : gpu_(gpu), backdrop_(gpu) {}

    /// Before the first frame. The targets have `samples` x `samples` pixels for each of the picture's.
    void resize(VkExtent2D picture_size, uint32_t samples, Detail detail);

    /// Before each frame: learns which phases the effects need, and makes the targets that those take.
    void prepare(const Host& host, const Scenery& scenery);
    /// Returns the light, whose alpha is how much the effects cover.
    const Target& record(VkCommandBuffer commands, const Host& host, const Camera& camera,
                         const Scenery& scenery) const;

private:
    const Gpu& gpu_;
    uint32_t samples_ = 1;
    Detail detail_;
    std::unique_ptr<Target> color_;
    std::unique_ptr<Target> depth_;
    Backdrop backdrop_;
    uint32_t phases_ = 0;
    /// Each is null unless the coming frame uses it.
    std::unique_ptr<Target> color_copy_;
    std::unique_ptr<Target> depth_copy_;
    std::unique_ptr<Target> shadow_map_;
};

}  // namespace rparticle
