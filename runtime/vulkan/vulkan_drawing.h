#pragma once

#include "vulkan/particle_upload.h"
#include "vulkan/texture.h"
#include "vulkan/vulkan_simulation.h"

namespace rparticle::runtime {

/// Draws a pool of either back end: one draw for each renderer, however many instances there are.
class VulkanDrawing final : public Drawing {
public:
    VulkanDrawing(const Pool& pool, const Device& device);

    rp_result create();
    void prepare();
    /// Draws nothing unless it was prepared in this frame.
    void draw() const;

private:
    struct Renderer {
        uint32_t system = 0;
        uint32_t index = 0;
        Handle<VkPipeline> pipeline;
        VkDescriptorSet textures = VK_NULL_HANDLE;
    };

    [[nodiscard]] const rpfx::Renderer& stored(const Renderer& renderer) const {
        return *pool_.asset().system(renderer.system).renderers()->Get(renderer.index);
    }
    rp_result create_textures();
    rp_result create_pipeline(Renderer& renderer) const;
    rp_result bind_textures(Renderer& renderer) const;

    const Pool& pool_;
    const Device& device_;
    /// Null for a CPU pool, which uses the upload instead.
    VulkanSimulation* simulation_;
    ParticleUpload upload_;
    Handle<VkSampler> sampler_;
    Array<Texture> textures_;
    Handle<VkDescriptorPool> descriptors_;
    Array<Renderer> renderers_;
    uint64_t prepared_frame_ = 0;
};

}  // namespace rparticle::runtime
