#pragma once

#include "vulkan/game_textures.h"
#include "vulkan/particle_upload.h"
#include "vulkan/view_lists.h"

namespace rparticle::runtime {

/// Draws a pool of either back end: one draw for each renderer, however many instances there are.
class VulkanDrawing final : public Drawing {
public:
    VulkanDrawing(const Pool& pool, const Device& device);

    ~VulkanDrawing() override;

    /// With a lender, it uses that one's textures.
    rp_result create(const Views& views, const VulkanDrawing* lender);
    rp_result make_room_for(uint32_t view_count);
    /// Once a frame, in this order.
    void prepare();
    void sort(std::span<const View> views, const Primitives& primitives);

    /// The renderers of all its systems, in order; none unless it was prepared in this frame.
    [[nodiscard]] uint32_t drawn_count() const { return prepared_frame_ == device_.frame ? renderer_count() : 0; }
    [[nodiscard]] uint32_t renderer_count() const { return static_cast<uint32_t>(renderers_.size()); }
    [[nodiscard]] const rpfx::Renderer& stored(uint32_t renderer) const {
        return *pool_.asset().system(renderers_[renderer].system).renderers()->Get(renderers_[renderer].index);
    }
    /// The mean of its instances' positions.
    [[nodiscard]] const std::array<float, 3>& centre() const { return centre_; }
    [[nodiscard]] const ViewLists& lists(uint32_t view) const { return *lists_[view]; }

    /// The view's own set is bound.
    void draw(uint32_t renderer, uint32_t view, const View& prepared) const;

    GameTextures game_textures;

private:
    struct Renderer {
        uint32_t system = 0;
        uint32_t index = 0;
        /// By target.
        std::array<SharedPipeline, RP_VK_MAX_TARGETS> pipelines;
        /// The asset's textures, and those of this frame.
        VkDescriptorSet authored = VK_NULL_HANDLE;
        VkDescriptorSet textures = VK_NULL_HANDLE;
    };

    struct SharedTextures {
        Array<Texture> all;
        uint32_t users = 0;
    };

    void sort_on_cpu(std::span<const View> views);
    void sort_on_device(std::span<const View> views, const Primitives& primitives);
    bool record_round(uint32_t sort, uint32_t nth, std::span<const View> views, const Primitives& primitives);
    rp_result take_textures(const VulkanDrawing* lender);
    [[nodiscard]] rp_result bind_textures(uint32_t renderer, const Views& views) const;

    const Pool& pool_;
    const Device& device_;
    /// Null for a CPU pool, which uses the upload and the scratch instead.
    VulkanSimulation* simulation_;
    ParticleUpload upload_;
    SortScratch scratch_;
    std::array<Owned<ViewLists>, RP_VK_MAX_VIEWS> lists_;
    SharedTextures* textures_ = nullptr;
    Handle<VkDescriptorPool> descriptors_;
    Array<Renderer> renderers_;
    std::array<float, 3> centre_{};
    uint64_t prepared_frame_ = 0;
};

}  // namespace rparticle::runtime
