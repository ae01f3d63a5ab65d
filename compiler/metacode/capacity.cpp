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

/// The most that an emitter can give birth to in any span of time of this length.
double most_births(const Effect& effect, const Node& emitter, double seconds) {
    const double rate = greatest(emitter.property("rate"));
    const double emitting = effect.duration && !effect.loop ? std::min(seconds, *effect.duration) : seconds;
    // The margin is for the rounding of a float rate, and for the fraction that is carried.
    const double streamed = rate == 0 ? 0 : std::ceil(rate * emitting * (1 + 1e-6)) + 1;
    double in_bursts = 0;
    for (const std::vector<Property>& burst : emitter.property("bursts").items) {
        in_bursts +=
            std::ceil(greatest(*std::ranges::find(burst, "count", [](const Property& p) { return p.spec->name; })));
    }
    const double cycles = effect.loop && effect.duration ? std::floor(seconds / *effect.duration) + 1 : 1;
    return streamed + (in_bursts == 0 ? 0 : in_bursts * cycles);
}

}  // namespace

bool lives_with_effect(const System& system) {
    const Property& lifetime = system.node.property("lifetime");
    return lifetime.value.form == Value::Form::Constant &&
           lifetime.value.constant[0] == static_cast<float>(lifetime.spec->words.front().second);
}

uint32_t find_capacity(const Effect& effect, const System& system, const Reporter& reporter) {
    if (system.capacity) return *system.capacity;
    // Those that die in their first step take room during it.
    const double span = lives_with_effect(system) ? infinity : greatest(system.node.property("lifetime")) + effect.step;
    double needed = 0;
    for (const Node& emitter : system.emitters) needed += most_births(effect, emitter, span);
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
