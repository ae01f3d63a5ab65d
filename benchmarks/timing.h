#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace rparticle::bench {

using Work = std::function<void()>;

/// Nanoseconds for one call, over the rounds.
struct Timing {
    double median = 0;
    double least = 0;
    double most = 0;
};

/// The first leaves out the time in which other programs had the processor, but sees only the calling thread.
enum class Clock : uint8_t { Thread, Wall };

double nanoseconds_of(const Work& work, Clock clock = Clock::Thread);

Timing summarise(std::vector<double> times);

/// Takes each stepper through more than a lifetime, to its steady state.
void warm_up(const std::vector<Work>& steppers);

/// Times them in turns, so that a busy machine slows them all alike. A turn is as many calls as fill about 10 ms.
std::vector<Timing> time_in_turns(const std::vector<Work>& works, int rounds, Clock clock = Clock::Thread);

}  // namespace rparticle::bench
