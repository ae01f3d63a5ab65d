#include "live/stopwatch.h"

#include <algorithm>

namespace rparticle {
namespace {

constexpr uint32_t max_stamps = 1024;
constexpr int averaged_steps = 30;

}  // namespace

Stopwatch::Stopwatch(const Gpu& gpu, size_t systems) : gpu_(gpu), latest_(systems), averages_(systems) {
    if (gpu.properties.limits.timestampComputeAndGraphics == VK_FALSE) return;
    queries_ =
        cleanups_.create(gpu.device, vkCreateQueryPool, vkDestroyQueryPool,
                         {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, max_stamps});
    stamped_.reserve(max_stamps);
}

void Stopwatch::note(void* stopwatch, uint32_t system, rp_backend where, int begins) {
    Stopwatch& self = *static_cast<Stopwatch*>(stopwatch);
    if (!self.is_running_) return;
    if (where == RP_BACKEND_CPU) {
        const Clock::time_point now = Clock::now();
        if (begins == 0)
            self.latest_[system] += std::chrono::duration<double, std::milli>(now - self.pass_began_).count();
        self.pass_began_ = now;
    } else if (self.commands_ != VK_NULL_HANDLE && self.stamped_.size() < max_stamps) {
        vkCmdWriteTimestamp(self.commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, self.queries_,
                            static_cast<uint32_t>(self.stamped_.size()));
        self.stamped_.push_back(system);
    }
}

void Stopwatch::start(VkCommandBuffer commands) {
    commands_ = queries_ == VK_NULL_HANDLE ? VK_NULL_HANDLE : commands;
    if (commands_ != VK_NULL_HANDLE) vkCmdResetQueryPool(commands_, queries_, 0, max_stamps);
    stamped_.clear();
    std::ranges::fill(latest_, 0);
    is_running_ = true;
}

void Stopwatch::collect() {
    std::vector<uint64_t> ticks(stamped_.size());
    if (!ticks.empty()) {
        check_vulkan(vkGetQueryPoolResults(gpu_.device, queries_, 0, static_cast<uint32_t>(ticks.size()),
                                           ticks.size() * sizeof(uint64_t), ticks.data(), sizeof(uint64_t),
                                           VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                     "read its timestamps");
    }
    const double milliseconds_per_tick = 1e-6 * gpu_.properties.limits.timestampPeriod;
    for (size_t i = 1; i < ticks.size(); i += 2) {
        // The counter may have wrapped.
        if (ticks[i] > ticks[i - 1])
            latest_[stamped_[i]] += static_cast<double>(ticks[i] - ticks[i - 1]) * milliseconds_per_tick;
    }
    samples_ = std::min(samples_ + 1, averaged_steps);
    for (size_t i = 0; i < latest_.size(); ++i) averages_[i] += (latest_[i] - averages_[i]) / samples_;
}

}  // namespace rparticle
