// The views of the frame that is being recorded, and what all pools' draws share.
#pragma once

#include "drawing/renderers.h"
#include "drawing/view.h"
#include "vulkan/texture.h"

namespace rparticle::runtime {

struct View {
    Sight sight{};
    uint32_t phases = 0;
    VkCompareOp nearer = VK_COMPARE_OP_LESS_OR_EQUAL;
    VkFrontFace front = VK_FRONT_FACE_COUNTER_CLOCKWISE;
    VkDescriptorSet set = VK_NULL_HANDLE;
    uint32_t target = 0;
    uint32_t land_cells = 0;
};

inline uint32_t phases_of(const rp_vk_target& target) {
    return target.color_format == VK_FORMAT_UNDEFINED ? RP_PHASE_OPAQUE : RP_PHASE_ALL;
}

/// What is wrong with it, or null.
const char* find_fault(const rp_vk_view& view);

class Views {
public:
    explicit Views(const Device& device) : device_(device) {}

    rp_result create();
    /// Starts a frame's list, to which add() appends views that have no fault.
    void begin();
    void add(const rp_vk_view& given);

    /// Empty unless they are of this frame.
    [[nodiscard]] std::span<const View> current() const { return {views_.data(), is_current() ? count_ : 0}; }
    [[nodiscard]] bool is_current() const { return frame_ == device_.frame; }
    [[nodiscard]] VkSampler sampler(rpfx::Wrap wrap) const { return *samplers_[static_cast<size_t>(wrap)]; }

private:
    struct Copy {
        Range constants;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };

    rp_result create_sampler(VkFilter filter, rpfx::Wrap wrap, Handle<VkSampler>& sampler) const;

    const Device& device_;
    std::array<Handle<VkSampler>, static_cast<size_t>(rpfx::Wrap::MAX) + 1> samplers_;
    /// Not every depth format can be filtered.
    Handle<VkSampler> nearest_;
    /// Stands in for the images that the host does not give.
    Texture blank_;
    Buffer buffer_;
    Handle<VkDescriptorPool> descriptors_;
    /// By frame in flight, then by view.
    Array<Copy> copies_;
    std::array<View, RP_VK_MAX_VIEWS> views_;
    uint32_t count_ = 0;
    uint64_t frame_ = 0;
};

}  // namespace rparticle::runtime
