#pragma once

#include "cpu/crowd.h"
#include "vulkan/device.h"

namespace rparticle::runtime {

/// Copies a CPU pool's living pages to the device each frame, laid out as a Vulkan pool's are.
class ParticleUpload {
public:
    ParticleUpload(const Pool& pool, const Device& device) : pool_(pool), device_(device) {}

    rp_result create();
    /// Call it for each system in turn. The result lasts until the next call, and is empty if nothing draws the system.
    std::optional<Crowd> upload(uint32_t system);
    [[nodiscard]] VkDescriptorSet buffers(uint32_t system) const { return current(system).set; }
    [[nodiscard]] uint32_t groups(uint32_t system) const { return current(system).group_count; }

private:
    /// One system in one frame.
    struct Copy {
        Range records;
        Range shared;
        Range groups;
        Range table;
        Range particles;
        VkDescriptorSet set = VK_NULL_HANDLE;
        uint32_t group_count = 0;
        uint32_t tuning = 0;
    };

    [[nodiscard]] Copy& current(uint32_t system) const {
        return copies_[device_.frame % device_.frames_in_flight * pool_.asset().system_count() + system];
    }
    void copy_pages(const Crowd& crowd, Copy& copy) const;

    const Pool& pool_;
    const Device& device_;
    Buffer buffer_;
    Handle<VkDescriptorPool> descriptors_;
    Array<Copy> copies_;
    /// Built here first, because mapped memory may be slow to read.
    Array<rpfx::Group> page_table_;
};

}  // namespace rparticle::runtime
