#include "timing.h"

#include <algorithm>
#include <ctime>

namespace rparticle::bench {
namespace {

constexpr int warm_up_steps = 150;
constexpr double nanoseconds_a_turn = 1e7;

double now(Clock clock) {
    timespec time{};
    clock_gettime(clock == Clock::Thread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

double time_turn(const Work& work, Clock clock) {
    // The first call brings its data back into the cache. One that outlasts two turns has more than a cache holds.
    const double first = nanoseconds_of(work, clock);
    if (first > 2 * nanoseconds_a_turn) return first;
    const int calls = std::max(static_cast<int>(nanoseconds_a_turn / std::max(first, 100.0)), 2);
    const auto repeat = [&] {
        for (int i = 0; i < calls; ++i) work();
    };
    return nanoseconds_of(repeat, clock) / calls;
}

}  // namespace

double nanoseconds_of(const Work& work, Clock clock) {
    const double start = now(clock);
    work();
    return now(clock) - start;
}

Timing summarise(std::vector<double> times) {
    std::ranges::sort(times);
    return {times[times.size() / 2], times.front(), times.back()};
}

void warm_up(const std::vector<Work>& steppers) {
    for (const Work& step : steppers) {
        for (int i = 0; i < warm_up_steps; ++i) step();
    }
}

std::vector<Timing> time_in_turns(const std::vector<Work>& works, int rounds, Clock clock) {
    std::vector<std::vector<double>> times(works.size());
    for (int round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < works.size(); ++i) times[i].push_back(time_turn(works[i], clock));
    }
    std::vector<Timing> timings(works.size());
    std::ranges::transform(times, timings.begin(), summarise);
    return timings;
}

}  // namespace rparticle::bench
