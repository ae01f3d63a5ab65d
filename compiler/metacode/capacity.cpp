#include "metacode/capacity.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rpfx/container.h"

namespace rparticle {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double greatest(const Property& property) {
    return std::max(bounds(property.value, 0).highest, 0.0);
}

bool follows_a_ramp(const Value& value) {
    return value.form == Value::Form::Ramp || std::ranges::any_of(value.parts, follows_a_ramp);
}

struct Burst {
    Interval time;
    double count;
};

std::vector<Burst> bursts_of(const Effect& effect, const Node& emitter, const Reporter& reporter) {
    const double end = effect.duration.value_or(infinity);
    std::vector<Burst> bursts;
    for (const std::vector<Property>& item : emitter.property("bursts").items) {
        const Property& time = find_property(item, "time");
        const Interval when = bounds(time.value, 0);
        if (when.lowest >= static_cast<float>(end)) {
            reporter.about(emitter.label)
                .warning(time.location, fmt::format("this burst never goes off, as the duration is {} s", end));
            continue;
        }
        // A time that moves can come round any number of times.
        const double count = follows_a_ramp(time.value) ? infinity : std::ceil(greatest(find_property(item, "count")));
        if (count > 0) bursts.push_back({{std::max(when.lowest, 0.0), std::clamp(when.highest, 0.0, end)}, count});
    }
    return bursts;
}

/// The most that bursts can give birth to in any span of time of this length. Such a span starts at some burst.
double most_in_bursts(const Effect& effect, const std::vector<Burst>& bursts, double seconds) {
    const double cycle = effect.loop ? effect.duration.value_or(0) : 0;
    double most = 0;
    for (const Burst& first : bursts) {
        double sum = 0;
        for (const Burst& other : bursts) {
            // `other` is inside the span if shifting it by some whole number of cycles in this range puts it there.
            const double least_shift = first.time.lowest - other.time.highest;
            const double most_shift = first.time.highest + seconds - other.time.lowest;
            double times = least_shift <= 0 && most_shift >= 0 ? 1 : 0;
            if (cycle > 0)
                times = std::min(std::floor(most_shift / cycle) - std::ceil(least_shift / cycle),
                                 std::floor(seconds / cycle)) +
                        1;
            if (times > 0) sum += times * other.count;
        }
        most = std::max(most, sum);
    }
    return most;
}

double most_streamed(const Effect& effect, const Node& emitter, double seconds) {
    const double rate = greatest(emitter.property("rate"));
    const double emitting = effect.duration && !effect.loop ? std::min(seconds, *effect.duration) : seconds;
    // The margin is for the rounding of a float rate, and for the fraction that is carried.
    return rate == 0 ? 0 : std::ceil(rate * emitting * (1 + 1e-6)) + 1;
}

}  // namespace

bool lives_with_effect(const System& system) {
    const Property& lifetime = system.node.property("lifetime");
    return lifetime.value.form == Value::Form::Constant &&
           lifetime.value.constant[0] == static_cast<float>(lifetime.spec->words.front().second);
}

uint32_t find_capacity(const Effect& effect, const System& system, const Reporter& in_file) {
    const Reporter reporter = in_file.about(system.node.label);
    // Those that die in their first step take room during it.
    const double span = lives_with_effect(system) ? infinity : greatest(system.node.property("lifetime")) + effect.step;
    double needed = 0;
    for (const Node& emitter : system.emitters) {
        needed +=
            most_streamed(effect, emitter, span) + most_in_bursts(effect, bursts_of(effect, emitter, in_file), span);
    }
    if (system.capacity) return *system.capacity;
    if (std::isinf(needed)) {
        reporter.warning(
            system.node.location,
            fmt::format(
                R"(nothing bounds how many particles live at once, so there is room for {}; set "capacity", or give )"
                R"(the parameters of its rate, bursts and lifetime a "max")",
                default_capacity));
        return default_capacity;
    }
    if (needed <= rpfx::max_capacity) return static_cast<uint32_t>(needed);
    reporter.error(system.node.location,
                   fmt::format(R"({:.0f} particles could live at once, and the limit is {}; lower the rate or the )"
                               R"(lifetime, or set "capacity")",
                               needed, rpfx::max_capacity));
    return 0;
}

}  // namespace rparticle
