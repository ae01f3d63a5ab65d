#pragma once

#include "engine.h"
#include "stage/command_counts.h"
#include "stage/host.h"

namespace rparticle::bench {

/// An asset in a Vulkan pool, in steady state. Several instances stand in a grid, each with a "power" of its own.
class Played final : public Engine {
public:
    Played(const Gpu& gpu, std::string_view asset, uint32_t instances = 1);

    rp_vk_timings frame() override;
    [[nodiscard]] Census census() override;
    [[nodiscard]] uint32_t bytes_per_particle() const { return host_.info(asset_, 0).bytes_per_particle; }

    /// Whether frames also sort and draw.
    bool draws = false;
    /// Of the last frame, and of its step alone.
    CommandCounts frame_counts;
    CommandCounts step_counts;

private:
    void add_instance(uint32_t nth, uint32_t of);
    void run(const std::function<void(VkCommandBuffer)>& work) const;
    void draw(VkCommandBuffer commands) const;

    const Gpu& gpu_;
    Target picture_;
    Host host_{nullptr, 1};
    rp_asset asset_{};
    rp_pool pool_{};
    std::vector<rp_instance> instances_;
};

}  // namespace rparticle::bench
