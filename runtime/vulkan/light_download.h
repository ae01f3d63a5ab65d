#pragma once

#include "core/pool.h"
#include "vulkan/device.h"

namespace rparticle::runtime {

/// Brings a Vulkan pool's lights to the host without waiting, so they are some frames old.
class LightDownload {
public:
    LightDownload(const Pool& pool, const Device& device) : pool_(pool), device_(device) {}

    rp_result create();
    /// The system's buffers are bound, and its pages listed.
    void record(uint32_t system, VkPipeline pipeline, uint32_t spans_at);
    [[nodiscard]] std::optional<LightWords> light(uint32_t system, uint32_t list, uint32_t slot, uint32_t nth) const;

private:
    struct Copy {
        Range range;
        VkDescriptorSet set = VK_NULL_HANDLE;
        /// That in which it was last written; 0 for none.
        uint64_t frame = 0;
        /// What each instance's positions were measured from then.
        Array<Place> origins;
    };

    /// Where a list starts in a copy. With one past the last, where they end.
    [[nodiscard]] uint64_t list_at(uint32_t system, uint32_t list) const;

    const Pool& pool_;
    const Device& device_;
    Buffer buffer_;
    Handle<VkDescriptorPool> descriptors_;
    /// One more than there are frames in flight, so that one is always finished.
    Array<Copy> copies_;
    /// By system, where its first list starts.
    Array<uint64_t> starts_;
    size_t latest_ = 0;
};

}  // namespace rparticle::runtime
