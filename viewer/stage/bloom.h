#pragma once

#include <deque>

#include "stage/screen_pass.h"

namespace rparticle {

/// Blurs the glaring part of a scene's light by many widths at once, and keeps its sum.
class Bloom {
public:
    Bloom(const Gpu& gpu, VkExtent2D picture_size);

    void resize(VkExtent2D picture_size);

    /// Returns the glow, at half the picture's size.
    const Target& record(VkCommandBuffer commands, const Target& scene, float exposure) const;

    /// How many pixels a side a texel of the coarsest level covers. Light spreads less than `reach` of those.
    static uint32_t coarsest_texel(uint32_t picture_height);
    static constexpr uint32_t reach = 4;

private:
    const Gpu& gpu_;
    VkExtent2D picture_size_{};
    /// Each half the size of the one before.
    std::deque<Target> levels_;
    ScreenPass glare_;
    ScreenPass shrink_;
    ScreenPass spread_;
};

}  // namespace rparticle
