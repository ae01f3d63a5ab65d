#pragma once

#include "cpu/sorting.h"
#include "vulkan/gpu_sort.h"
#include "vulkan/views.h"
#include "vulkan/vulkan_simulation.h"

namespace rparticle::runtime {

/// The lists that one pool's sorts make for one view. A CPU pool has a copy for each frame in flight.
class ViewLists {
public:
    struct List {
        /// In words, from the start of its system's lists.
        uint32_t at = 0;
        /// Only a CPU pool knows it.
        uint32_t count = 0;
        uint32_t turn = 0;
        CpuSort on_cpu;
    };

    ViewLists(const Pool& pool, const Device& device) : pool_(pool), device_(device) {}

    rp_result create(SortScratch& scratch);
    /// For a CPU pool: runs those of a system's sorts that the view's phases need.
    void sort(uint32_t system, const View& view, const Crowd& crowd, SortScratch& scratch) const;
    /// For a Vulkan pool. The first does nothing after the first time.
    void clear(VulkanSimulation& simulation);
    void record(uint32_t system, uint32_t index, const SortRun& run, const View& view,
                const VulkanSimulation& simulation);
    [[nodiscard]] uint32_t list_count(uint32_t system) const { return static_cast<uint32_t>(lists_[system].size()); }

    [[nodiscard]] VkDescriptorSet set(uint32_t system) const { return current(system).set; }
    [[nodiscard]] const List& list(uint32_t system, uint32_t sort) const { return lists_[system][sort]; }
    [[nodiscard]] VkBuffer buffer() const { return *buffer_.buffer; }
    /// Where a list starts in the buffer.
    [[nodiscard]] VkDeviceSize offset(uint32_t system, uint32_t sort) const {
        return current(system).range.offset + list(system, sort).at * sizeof(uint32_t);
    }

private:
    struct Copy {
        Range range;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };

    [[nodiscard]] bool on_cpu() const { return pool_.backend() == RP_BACKEND_CPU; }
    [[nodiscard]] const Copy& current(uint32_t system) const {
        return copies_[(on_cpu() ? device_.frame % device_.frames_in_flight : 0) * lists_.size() + system];
    }
    [[nodiscard]] uint32_t row_words(uint32_t system) const {
        return pool_.slots() * pool_.ring_pages(system) * rpfx::page_lanes;
    }
    rp_result place_lists(uint32_t system, SortScratch& scratch, uint64_t& words) const;

    const Pool& pool_;
    const Device& device_;
    Buffer buffer_;
    Handle<VkDescriptorPool> descriptors_;
    Array<Copy> copies_;
    /// By system, then by sort.
    Array<Array<List>> lists_;
    bool is_cleared_ = false;
};

}  // namespace rparticle::runtime
