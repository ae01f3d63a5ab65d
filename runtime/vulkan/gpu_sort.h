#pragma once

#include "vulkan/vulkan_simulation.h"

namespace rparticle::runtime {

/// Records the dispatches of one sort. Its system's buffers and its list are bound.
class GpuSort {
public:
    /// `header` is where the list starts in `buffer`.
    GpuSort(const Device& device, VulkanSimulation& simulation, VkBuffer buffer, VkDeviceSize header,
            const SortConstants& job)
        : device_(device), simulation_(simulation), buffer_(buffer), header_(header), job_(job) {}

    /// `turn` counts the passes that an incremental sort has made.
    void record(const Primitives& primitives, const rpfx::Sort& sort, uint32_t& turn);

private:
    void sort_newborns(VkPipeline radix);
    void merge(VkPipeline pipeline, uint32_t passes, uint32_t& turn);
    void begin(VkPipeline pipeline, uint32_t phase);
    void run(VkPipeline pipeline, uint32_t phase, uint32_t groups);
    void run_indirect(VkPipeline pipeline, uint32_t phase, uint32_t header_word = header_pages_dispatch);

    const Device& device_;
    VulkanSimulation& simulation_;
    VkBuffer buffer_;
    VkDeviceSize header_;
    SortConstants job_;
};

}  // namespace rparticle::runtime
