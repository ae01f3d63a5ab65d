#pragma once

#include <rparticle/rparticle.h>

#include <chrono>

#include "stage/gpu.h"

namespace rparticle {

using Clock = std::chrono::steady_clock;

/// Times each system's share of a step: by the clock for passes on the CPU, and by timestamps for those on the device.
class Stopwatch {
public:
    Stopwatch(const Gpu& gpu, size_t systems);

    /// An rp_profiler, whose user is the stopwatch.
    static void note(void* stopwatch, uint32_t system, rp_backend where, int begins);

    /// Before and after one step. Without commands, the device is not timed.
    void start(VkCommandBuffer commands);
    void stop() { is_running_ = false; }
    /// Takes that step into the averages, once its commands have finished.
    void collect();

    [[nodiscard]] double milliseconds(uint32_t system) const { return averages_.at(system); }

private:
    const Gpu& gpu_;
    Cleanups cleanups_;
    VkQueryPool queries_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    bool is_running_ = false;
    Clock::time_point pass_began_;
    /// The system of each timestamp. They come in pairs.
    std::vector<uint32_t> stamped_;
    std::vector<double> latest_;
    std::vector<double> averages_;
    int samples_ = 0;
};

}  // namespace rparticle
