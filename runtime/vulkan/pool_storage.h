#pragma once

#include "core/pool.h"
#include "vulkan/device.h"
#include "vulkan/storage_sizes.h"

namespace rparticle::runtime {

/// A Vulkan pool's buffers, which are ranges of one on the device.
class PoolStorage {
public:
    PoolStorage(const Pool& pool, const Device& device) : pool_(pool), device_(device) {}

    rp_result create();

    [[nodiscard]] VkBuffer buffer() const { return *buffer_.buffer; }
    [[nodiscard]] VkDescriptorSet set(uint32_t system) const { return systems_[system].set; }
    [[nodiscard]] const StorageSizes& sizes(uint32_t system) const { return systems_[system].sizes; }
    /// `binding` is an rpfx::Binding, or one of the primitives' own.
    template <class Binding>
    [[nodiscard]] Range range(uint32_t system, Binding binding) const {
        return systems_[system].ranges[static_cast<size_t>(binding)];
    }
    template <class Binding>
    [[nodiscard]] VkDeviceSize offset(uint32_t system, Binding binding, uint64_t word = 0) const {
        return range(system, binding).offset + word * sizeof(uint32_t);
    }
    /// In the inbox, the instances' boxes follow the queues, and the cameras' planes follow them.
    [[nodiscard]] uint32_t boxes_at() const { return static_cast<uint32_t>(pool_.inbox_words()); }
    [[nodiscard]] uint32_t planes_at() const { return boxes_at() + pool_.slots() * box_words; }

    void upload(VkDeviceSize offset, std::span<const std::byte> bytes) const;
    void upload(VkDeviceSize offset, std::span<const uint32_t> words) const { upload(offset, as_bytes(words)); }

private:
    struct System {
        StorageSizes sizes;
        std::array<Range, all_bindings> ranges;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };

    const Pool& pool_;
    const Device& device_;
    Buffer buffer_;
    Handle<VkDescriptorPool> descriptors_;
    Array<System> systems_;
};

}  // namespace rparticle::runtime
