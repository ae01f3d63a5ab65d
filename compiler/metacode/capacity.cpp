#include "metacode/capacity.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "rpfx/container.h"

namespace rparticle {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Beyond this, a bound that assumes a hit in every step is no longer worth its memory.
constexpr double most_from_loose_bound = 1 << 20;
/// Chains of triggers that fork and join can have very many ways through them.
constexpr int most_systems_visited = 20'000;

constexpr double most_breaks_of_part = 16;

/// Words such as "forever" count as infinite.
double greatest(const Property& property) {
    const double highest = std::max(bounds(property.value, 0).highest, 0.0);
    return highest < 0.99 * Reporter::max_magnitude ? highest : infinity;
}

double least(const Property& property) {
    return std::max({bounds(property.value, 0).lowest, property.spec->lowest, 0.0});
}

/// Nothing times anything is nothing.
double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

bool follows_a_ramp(const Value& value) {
    return value.form == Value::Form::Ramp || std::ranges::any_of(value.parts, follows_a_ramp);
}

bool is_started(const Effect& effect, const Node& emitter) {
    return effect.script && std::ranges::any_of(effect.script->orders, [&](const Order& order) {
               return order.switch_word == emitter.script_word && !order.count;
           });
}

/// The clock that an emitter runs on.
struct Timing {
    double end = infinity;
    /// 0 if it does not loop.
    double cycle = 0;
    double intro = 0;

    Timing(const Effect& effect, const Node& emitter) {
        if (emitter.property("outro").choice != 0) return;
        const bool runs_on = emitter.property("loops").choice == 0 || is_started(effect, emitter);
        end = effect.loop && runs_on ? infinity : effect.duration.value_or(infinity);
        intro = effect.intro;
        cycle = effect.loop && !runs_on ? end - effect.intro : 0;
    }
};

struct Burst {
    Interval time;
    double count;
};

void warn_of_late_bursts(const Effect& effect, const Node& emitter, const Reporter& reporter) {
    const double end = Timing(effect, emitter).end;
    for (const std::vector<Property>& item : emitter.property("bursts").items) {
        const Property& time = find_property(item, "time");
        if (least(time) + least(emitter.property("delay")) >= static_cast<float>(end)) {
            reporter.warning(time.location, fmt::format("this burst never goes off, as the duration is {} s", end));
        } else if (least(time) >= greatest(emitter.property("duration"))) {
            reporter.warning(time.location, "this burst never goes off, as the emitter's duration is over by then");
        }
    }
}

/// Each counts as one that holds all the repeats that can fall in a span of `seconds`.
std::vector<Burst> bursts_of(const Node& emitter, const Timing& timing, double seconds) {
    const Property& delay = emitter.property("delay");
    std::vector<Burst> bursts;
    for (const std::vector<Property>& item : emitter.property("bursts").items) {
        const Property& time = find_property(item, "time");
        const Property& interval = find_property(item, "interval");
        const double first = least(time) + least(delay);
        if (first >= static_cast<float>(timing.end)) continue;
        const double playing = std::min(timing.end, greatest(emitter.property("duration")));
        const double repeats = std::min(std::floor(greatest(find_property(item, "times")) + 0.5),
                                        std::floor(playing / least(interval)) + 1);
        const double in_span = std::min(repeats, std::floor(seconds / least(interval)) + 2);
        const double last = greatest(time) + greatest(delay) + times(std::max(repeats - 1, 0.0), greatest(interval));
        // A time that moves can come round any number of times.
        const bool moves = follows_a_ramp(time.value) || follows_a_ramp(delay.value);
        const double count = times(moves ? infinity : in_span, std::ceil(greatest(find_property(item, "count"))));
        if (count > 0) bursts.push_back({{first, std::min(last, timing.end)}, count});
    }
    return bursts;
}

/// The most that bursts can give birth to in any span of time of this length. Such a span starts at some burst.
double most_in_bursts(const Node& emitter, const Timing& timing, double seconds) {
    const std::vector<Burst> bursts = bursts_of(emitter, timing, seconds);
    const double cycle = timing.cycle;
    double most = 0;
    for (const Burst& first : bursts) {
        double sum = 0;
        for (const Burst& other : bursts) {
            // `other` is inside the span if shifting it by some whole number of cycles in this range puts it there.
            const double least_shift = first.time.lowest - other.time.highest;
            const double most_shift = first.time.highest + seconds - other.time.lowest;
            double cycles = least_shift <= 0 && most_shift >= 0 ? 1 : 0;
            // One in the intro goes off once, but can share a span with any round of the others.
            if (cycle > 0 && other.time.highest < timing.intro) {
                cycles = 1;
            } else if (cycle > 0) {
                cycles = std::min(std::floor(most_shift / cycle) - std::ceil(least_shift / cycle),
                                  std::floor(seconds / cycle)) +
                         1;
            }
            if (cycles > 0) sum += cycles * other.count;
        }
        most = std::max(most, sum);
    }
    return most;
}

/// Nothing says how fast the game will move it.
double greatest_rate(const Node& emitter) {
    return greatest(emitter.property("per_metre")) > 0 ? infinity : greatest(emitter.property("rate"));
}

/// Of the emitters that run by themselves, in the outro or before it. Empty if there are none.
std::optional<double> last_emission(const Effect& effect, bool in_outro) {
    std::optional<double> latest;
    for (const System& system : effect.systems) {
        for (const Node& emitter : system.emitters) {
            if (emitter.is_triggered || (emitter.property("outro").choice != 0) != in_outro) continue;
            double last = greatest_rate(emitter) > 0 ? infinity : 0;
            for (const std::vector<Property>& burst : emitter.property("bursts").items) {
                const auto most = [&](const char* name) { return greatest(find_property(burst, name)); };
                last =
                    std::max(last, most("time") + times(std::max(std::ceil(most("times")) - 1, 0.0), most("interval")));
            }
            last = greatest(emitter.property("delay")) + std::min(last, greatest(emitter.property("duration")));
            latest = std::max(latest.value_or(0), last);
        }
    }
    return latest;
}

/// The margin is for the rounding of a float rate, and for the fraction that is carried.
double most_streamed(double rate, double seconds) {
    return rate == 0 ? 0 : std::ceil(times(rate, seconds) * (1 + 1e-6)) + 1;
}

double longest_life(const Effect& effect, const System& system) {
    // Those that die in their first step take room during it.
    return greatest(system.node.property("lifetime")) + effect.step;
}

class BirthCounter {
public:
    BirthCounter(const Effect& effect, const BroodOf& brood_of)
        : effect_(effect), brood_of_(brood_of), is_open_(effect.systems.size()) {}

    /// The most births that a system's emitters can ask for in any span of time of this length.
    double most_wanted(size_t index, double seconds) {
        if (is_open_[index] || ++visited_ > most_systems_visited) return infinity;
        is_open_[index] = true;
        double sum = 0;
        for (const Node& emitter : effect_.systems[index].emitters) {
            if (!emitter.is_triggered)
                sum += most_emitted(effect_.systems[index], emitter, seconds) * brood_of_(emitter);
        }
        for (const Link& link : effect_.links) {
            // In a cycle, children can come a step late.
            if (link.child == index && link.emitter)
                sum += most_children(link, seconds + (link.in_cycle ? effect_.step : 0)) *
                       brood_of_(effect_.systems[index].emitters[*link.emitter]);
        }
        is_open_[index] = false;
        return sum;
    }

    /// Whether some bound was far above what is likely.
    bool is_loose = false;

private:
    /// By an emitter that runs by itself, or at a script's orders.
    double most_emitted(const System& system, const Node& emitter, double seconds) {
        const Timing timing(effect_, emitter);
        double runs = is_started(effect_, emitter) ? 0 : 1;
        double ordered = 0;
        for (const Order& order : effect_.script ? std::span(effect_.script->orders) : std::span<const Order>()) {
            if (order.switch_word != emitter.script_word) continue;
            // One run may have begun before the span.
            const double visits = std::isinf(order.cycle) ? 1 : std::floor(seconds / order.cycle) + 2;
            is_loose = is_loose || order.cycle <= effect_.step;
            order.count ? ordered += times(visits, *order.count) : runs += visits;
        }
        // A subeffect that is created again takes these with it.
        if (system.node.script_word != 0 && lives_with_effect(system)) runs = 1;
        const double each = timing.cycle > 0 ? seconds : std::min(timing.end, greatest(emitter.property("duration")));
        return most_streamed(greatest_rate(emitter), std::min(seconds, times(runs, each))) +
               times(runs, most_in_bursts(emitter, timing, seconds)) + ordered;
    }

    [[nodiscard]] static double shortest_life(const System& system) {
        const auto kills = [](const Node& node) { return node.type->mentions("dead"); };
        const auto is_choosy = [](const Node& emitter) { return emitter.type->mentions("lifetime"); };
        const bool can_be_killed = !system.colliders.empty() || std::ranges::any_of(system.emitters, is_choosy) ||
                                   std::ranges::any_of(system.fields, kills) ||
                                   std::ranges::any_of(system.handlers, kills);
        return can_be_killed || lives_with_effect(system) || system.node.script_word != 0
                   ? 0
                   : least(system.node.property("lifetime"));
    }

    double most_born(size_t index, double seconds) {
        const System& system = effect_.systems[index];
        const double wanted = most_wanted(index, seconds);
        if (!system.capacity) return wanted;
        const double life = shortest_life(system);
        // Each emitter can fill it once in a step, if they all die at once.
        const double refills = life > 2 * effect_.step
                                   ? seconds / (life - effect_.step) + 1
                                   : (seconds / effect_.step + 2) * static_cast<double>(system.emitters.size());
        is_loose = is_loose || (life <= 2 * effect_.step && times(*system.capacity, refills) < wanted);
        return std::min(wanted, times(*system.capacity, std::ceil(refills)));
    }

    double most_children(const Link& link, double seconds) {
        const System& parent = effect_.systems[link.parent];
        const Property& on = link.trigger.property("on");
        const double life = longest_life(effect_, parent);
        const double count = std::ceil(greatest(link.trigger.property("count")));
        if (on.is("birth")) return times(most_born(link.parent, seconds), count);
        if (on.is("death")) return times(most_born(link.parent, seconds + life - shortest_life(parent)), count);

        const double parents = most_born(link.parent, seconds + life);
        // Each spring is counted by one of its ends.
        if (on.is("break")) return times(parents, times(most_breaks_of_part, count));
        if (on.is("life")) {
            const double rate = greatest_rate(link.trigger);
            const double each = std::min({seconds, life, greatest(link.trigger.property("duration"))});
            const double at_once =
                std::min(most_born(link.parent, life), parent.capacity ? *parent.capacity : infinity);
            const double together =
                times(at_once, most_streamed(rate, seconds)) + times(parents, most_streamed(rate, 0));
            return std::min(times(parents, most_streamed(rate, each)), together);
        }
        const size_t only = link.trigger.property("collider").choice;
        const auto bounces = [](const Node& collider) { return collider.property("response").is("bounce"); };
        const bool repeats = only > 0 ? bounces(parent.colliders[only - 1])
                                      : !parent.solvers.empty() || std::ranges::any_of(parent.colliders, bounces);
        const double limit = std::floor(greatest(link.trigger.property("limit")) + 0.5);
        is_loose = is_loose || (repeats && std::isinf(limit));
        const double hits = repeats ? std::ceil(std::min(seconds, life) / effect_.step) + 1 : 1;
        return times(parents, times(std::min(hits, limit), count));
    }

    const Effect& effect_;
    const BroodOf& brood_of_;
    /// Whether each system is being counted, further up.
    std::vector<bool> is_open_;
    int visited_ = 0;
};

}  // namespace

bool lives_with_effect(const System& system) {
    const Property& lifetime = system.node.property("lifetime");
    return lifetime.value.form == Value::Form::Constant &&
           lifetime.value.constant[0] == static_cast<float>(lifetime.spec->words.front().second);
}

double outro_seconds(const Effect& effect) {
    return last_emission(effect, true).value_or(0);
}

double emission_seconds(const Effect& effect) {
    if (effect.script || std::ranges::any_of(effect.systems, &System::is_land)) return 0;
    const double last = last_emission(effect, false).value_or(0);
    return effect.loop || last_emission(effect, true) || last == infinity ? 0 : last + effect.step;
}

uint32_t find_capacity(const Effect& effect, size_t index, const BroodOf& brood_of, const Reporter& in_file) {
    const System& system = effect.systems[index];
    const Reporter reporter = in_file.about(system.node.label);
    const uint32_t limit = system.solvers.empty() ? rpfx::max_capacity : max_solved_capacity;
    uint32_t largest_brood = 0;
    for (const Node& emitter : system.emitters) {
        warn_of_late_bursts(effect, emitter, in_file.about(emitter.label));
        largest_brood = std::max(largest_brood, brood_of(emitter));
    }
    if (system.capacity && *system.capacity > limit)
        reporter.error(system.node.location, fmt::format(R"(with a solver, the limit of "capacity" is {})", limit));
    if (system.capacity && *system.capacity < largest_brood && largest_brood > 1)
        reporter.warning(
            system.node.location,
            fmt::format(R"("capacity" counts points and pieces, so a body of {} never fits)", largest_brood));
    if (system.capacity) return std::min(*system.capacity, limit);

    const uint32_t usual = system.solvers.empty() ? default_capacity : std::max(default_solved_capacity, largest_brood);
    BirthCounter counter(effect, brood_of);
    const double needed = counter.most_wanted(index, longest_life(effect, system));
    if (std::isinf(needed) || (counter.is_loose && needed > most_from_loose_bound)) {
        const auto travels = [](const Node& emitter) { return greatest(emitter.property("per_metre")) > 0; };
        const char* other_way = R"(, or give the parameters of its rate, bursts and lifetime a "max")";
        if (counter.is_loose)
            other_way = effect.script ? "" : R"(, or give each collision trigger that leads to it a "limit")";
        if (std::ranges::any_of(system.emitters, travels)) other_way = "";
        reporter.warning(
            system.node.location,
            fmt::format(R"(nothing bounds how many particles live at once, so there is room for {}; set "capacity"{})",
                        usual, other_way));
        return usual;
    }
    if (needed <= limit) return static_cast<uint32_t>(needed);
    reporter.error(system.node.location,
                   fmt::format(R"({:.0f} particles could live at once, and the limit is {}; lower the rate or the )"
                               R"(lifetime, or set "capacity")",
                               needed, limit));
    return 0;
}

}  // namespace rparticle
