#pragma once

#include "engine.h"
#include "stage/resources.h"

namespace rparticle::bench {

/// The storm in a compute shader that was written for it alone, in steady state.
class HandStorm final : public Engine {
public:
    static constexpr uint32_t bytes_per_particle = 24;

    HandStorm(const Gpu& gpu, uint32_t particles);

    rp_vk_timings frame() override;
    [[nodiscard]] Census census() override;

private:
    void create_storage();
    void create_pipelines();
    void record_step(VkCommandBuffer commands);
    /// By the end of a step, which may be before the first.
    [[nodiscard]] uint32_t born_after(int64_t steps) const;
    [[nodiscard]] uint32_t oldest() const;
    [[nodiscard]] VkDeviceSize backs_at() const { return VkDeviceSize{16} * ring_; }
    [[nodiscard]] VkDeviceSize boxes_at() const { return VkDeviceSize{bytes_per_particle} * ring_; }

    const Gpu& gpu_;
    double rate_;
    uint32_t ring_;
    int64_t steps_ = 0;
    HostBuffer download_;
    Cleanups cleanups_;
    VkBuffer storage_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    /// For the update, and for births.
    std::array<VkPipeline, 2> pipelines_{};
    VkQueryPool timestamps_ = VK_NULL_HANDLE;
};

}  // namespace rparticle::bench
