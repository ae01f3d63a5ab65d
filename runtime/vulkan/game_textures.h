#pragma once

#include "core/pool.h"
#include "vulkan/views.h"

namespace rparticle::runtime {

/// The images that the game has put in place of a pool's named textures. A renderer that has one is drawn with a set
/// for each frame in flight, so none is written while the GPU reads it.
class GameTextures {
public:
    GameTextures(const Pool& pool, const Device& device) : pool_(pool), device_(device) {}

    rp_result create(const Views& views);
    /// Without a view, the authored texture serves again.
    void set(uint32_t input, const rp_vk_image& image) const;

    /// Call once a frame, for each of the pool's renderers in order. Returns the set to draw it with.
    [[nodiscard]] VkDescriptorSet prepare(uint32_t renderer, const rpfx::Renderer& stored,
                                          VkDescriptorSet authored) const;

private:
    const Pool& pool_;
    const Device& device_;
    const Views* views_ = nullptr;
    /// By input.
    Array<rp_vk_image> images_;
    Handle<VkDescriptorPool> descriptors_;
    /// By renderer, then by frame in flight; null for a renderer without named textures.
    Array<VkDescriptorSet> sets_;
};

}  // namespace rparticle::runtime
