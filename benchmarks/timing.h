#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace rparticle::bench {

inline constexpr int warm_up_steps = 180;
inline constexpr int rounds = 31;

/// Nanoseconds a step.
struct Timing {
    double median = 0;
    double least = 0;
    double most = 0;
};

/// Times the steppers in turns, so that a busy machine slows them all alike.
inline std::vector<Timing> time_in_turns(const std::vector<std::function<void()>>& steppers, int steps_per_round) {
    for (const auto& step : steppers) {
        for (int i = 0; i < warm_up_steps; ++i) step();
    }
    std::vector<std::vector<double>> times(steppers.size());
    for (size_t turn = 0; turn < rounds * steppers.size(); ++turn) {
        const auto& step = steppers[turn % steppers.size()];
        // The first step brings its particles back into the cache.
        step();
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < steps_per_round; ++i) step();
        const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
        times[turn % steppers.size()].push_back(taken.count() / steps_per_round);
    }
    std::vector<Timing> timings;
    for (std::vector<double>& own : times) {
        std::ranges::sort(own);
        timings.push_back({own[rounds / 2], own.front(), own.back()});
    }
    return timings;
}

}  // namespace rparticle::bench
