#include "core/clock.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace rparticle::runtime {
namespace {

/// Times that differ by less than this share of a step are the same time.
constexpr double rounding = 1e-6;
constexpr float never = std::numeric_limits<float>::max();

struct LoopTime {
    double cycle;
    double seconds;
};

LoopTime time_after(const Timeline& timeline, uint64_t steps) {
    const double seconds = static_cast<double>(steps) * timeline.step;
    if (!timeline.loop || seconds < timeline.intro) return {0, seconds};
    const double length = timeline.duration - timeline.intro;
    const double slack = rounding * timeline.step;
    const double cycle = std::floor((seconds - timeline.intro + slack) / length);
    const double into = seconds - timeline.intro - cycle * length;
    return {cycle, timeline.intro + (into < slack ? 0 : into)};
}

}  // namespace

double Timeline::whole_steps(double seconds) const {
    return std::max(0.0, std::floor(seconds / step + rounding));
}

double Timeline::begun_steps(double seconds) const {
    return std::max(0.0, std::ceil(seconds / step - 100 * rounding));
}

double Timeline::end_seconds(int64_t stopped_after) const {
    return std::min(stopped_after >= 0 ? static_cast<double>(stopped_after) * step : never,
                    duration > 0 && !loop ? duration : never);
}

void Timeline::describe_step(uint64_t steps_taken, int64_t stopped_after, rpfx::InstanceHeader& header) const {
    const bool stopped = stopped_after >= 0 && std::cmp_greater_equal(steps_taken, stopped_after);
    const LoopTime start = time_after(*this, steps_taken);
    const LoopTime end = time_after(*this, steps_taken + 1);
    const bool runs_out = duration > 0 && !loop;
    const double left = runs_out ? duration - start.seconds : step;
    header.time_start = static_cast<float>(start.seconds);
    header.time_end = static_cast<float>(end.seconds);
    header.restart = end.cycle > start.cycle ? static_cast<float>(duration - start.seconds) : never;
    header.emitting = stopped || left < rounding * step ? 0 : static_cast<float>(std::min(left, step));
    header.duration = duration > 0 ? static_cast<float>(duration) : never;
    if (stopped || (runs_out && left < (1 + rounding) * step)) header.flags |= rpfx::instance_ended;
    header.loop_start = static_cast<float>(intro);

    const double ended = end_seconds(stopped_after);
    const auto since_ended = [&](uint64_t steps) {
        const double seconds = static_cast<double>(steps) * step - ended;
        return std::abs(seconds) < rounding * step ? 0 : static_cast<float>(std::max(seconds, -2 * step));
    };
    header.outro_start = since_ended(steps_taken);
    header.outro_end = since_ended(steps_taken + 1);
}

}  // namespace rparticle::runtime
