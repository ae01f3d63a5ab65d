#include "work_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

namespace rparticle::bench {
namespace {

/// The peers take plain Euler steps, and each has its own idea of friction.
constexpr double height_tolerance = 0.1;
constexpr double swirl_tolerance = 0.08;
constexpr float floor_tolerance = 1e-3F;
/// Bounds may allow for the particles' sizes, and OGRE's never shrink.
constexpr float loosest_bounds = 1;
/// The mean of fewer is too noisy to judge.
constexpr uint32_t least_sample = 10'000;

/// Over all living particles.
struct Means {
    double height = 0;
    /// The speed round the axis, anticlockwise from above.
    double swirl = 0;
};

double lowest_cosine() {
    return std::cos(Fountain::spread_degrees * std::numbers::pi / 180);
}

/// The closed form of a flight under gravity and drag, averaged over all ages.
Means expected_of_fountain(double drag) {
    const double life = Fountain::lifetime;
    const double upward = (Fountain::least_speed + Fountain::most_speed) / 2.0 * (1 + lowest_cosine()) / 2;
    const double terminal = Fountain::gravity / drag;
    return {(upward + terminal) / drag * (1 + std::expm1(-drag * life) / (drag * life)) - terminal * life / 2, 0};
}

/// One particle's life in the storm, in tiny steps.
Means follow_through_storm(double speed, double cosine) {
    constexpr int steps = 4000;
    constexpr double tick = double{Fountain::lifetime} / steps;
    std::array<double, 3> v = {speed * std::sqrt(1 - cosine * cosine), speed * cosine, 0};
    std::array<double, 3> p{};
    Means means;
    for (int i = 0; i < steps; ++i) {
        for (size_t axis = 0; axis < 3; ++axis) p[axis] += v[axis] * tick;
        const double radius = std::hypot(p[0], p[2]);
        const std::array pull = {Storm::vortex * p[2] / radius, -double{Fountain::gravity},
                                 -Storm::vortex * p[0] / radius};
        for (size_t axis = 0; axis < 3; ++axis) v[axis] += (pull[axis] - Fountain::drag * v[axis]) * tick;
        if (p[1] < 0 && v[1] < 0) {
            const double rubbed = Storm::friction * (1 + Storm::restitution) * -v[1];
            const double kept = std::max(1 - rubbed / std::hypot(v[0], v[2]), 0.0);
            v = {v[0] * kept, -Storm::restitution * v[1], v[2] * kept};
        }
        means.height += p[1] / steps;
        means.swirl += (v[0] * p[2] - v[2] * p[0]) / radius / steps;
    }
    return means;
}

/// It has no closed form, so this averages an even grid of launches.
Means expected_of_storm() {
    constexpr int side = 12;
    Means means;
    for (int fast = 0; fast < side; ++fast) {
        for (int steep = 0; steep < side; ++steep) {
            const Means one =
                follow_through_storm(std::lerp(Fountain::least_speed, Fountain::most_speed, (fast + 0.5) / side),
                                     std::lerp(lowest_cosine(), 1.0, (steep + 0.5) / side));
            means.height += one.height / (side * side);
            means.swirl += one.swirl / (side * side);
        }
    }
    return means;
}

Means measure(const Population& population, const Vector& foot) {
    const auto count = static_cast<double>(population.positions.size());
    Means means;
    for (size_t i = 0; i < population.positions.size(); ++i) {
        const double x = population.positions[i][0] - foot[0];
        const double z = population.positions[i][2] - foot[2];
        const Vector& v = population.velocities.at(i);
        means.height += (population.positions[i][1] - foot[1]) / count;
        means.swirl += (v[0] * z - v[2] * x) / std::max(std::sqrt(x * x + z * z), 1e-9) / count;
    }
    return means;
}

/// The least and the greatest coordinate on each axis.
using Span = std::array<std::ranges::minmax_result<float>, 3>;

Span span_of(const Population& population) {
    Span span{};
    for (size_t axis = 0; axis < 3 && !population.positions.empty(); ++axis) {
        const auto [least, most] =
            std::ranges::minmax(population.positions, {}, [&](const Vector& position) { return position[axis]; });
        span.at(axis) = {least[axis], most[axis]};
    }
    return span;
}

/// Empty if there is none. Bounds may still hold those that have just died, which were in `before`.
std::string find_fault(const Population& population, const Span& before, const Workload& workload) {
    const auto living = static_cast<double>(population.positions.size());
    if (std::abs(living / workload.particles - 1) >= 0.02)
        return fmt::format("{} particles live, not {}", living, workload.particles);
    const Span span = span_of(population);
    for (size_t axis = 0; axis < 3; ++axis) {
        const auto [least, most] = span.at(axis);
        if (workload.is_storm() && axis == 1 && least < -floor_tolerance)
            return fmt::format("a particle is {} m below the floor", -least);
        const float lowest = population.lowest[axis];
        const float highest = population.highest[axis];
        const float room =
            std::max(std::min(least, before.at(axis).min) - lowest, highest - std::max(most, before.at(axis).max));
        if (lowest <= least && highest >= most && room <= loosest_bounds) continue;
        return fmt::format("the bounds along {} are {} to {}, and the particles reach from {} to {}", "XYZ"[axis],
                           lowest, highest, least, most);
    }
    return {};
}

}  // namespace

void check_work(Engine& engine, const Workload& workload) {
    const auto fail = [&](const std::string& fault) {
        throw std::runtime_error(
            fmt::format("{} did not do the work of the {}: {}", engine.name(), workload.name(), fault));
    };
    std::vector<Span> before(workload.instances);
    for (uint32_t instance = 0; instance < workload.instances; ++instance)
        before[instance] = span_of(engine.population(instance));
    engine.step();
    // A crowd is judged in batches of like drag, so that each must follow its own.
    const uint32_t batch = std::max(least_sample / workload.particles, 1U);
    for (uint32_t first = 0; first < workload.instances; first += batch) {
        const uint32_t count = std::min(batch, workload.instances - first);
        Means found;
        Means expected;
        for (uint32_t instance = first; instance < first + count; ++instance) {
            const Population population = engine.population(instance);
            if (const std::string fault = find_fault(population, before[instance], workload); !fault.empty())
                fail(fault);
            const Means has = measure(population, Workload::place_of(instance));
            const Means wants =
                workload.is_storm() ? expected_of_storm() : expected_of_fountain(workload.drag_of(instance));
            found = {found.height + has.height / count, found.swirl + has.swirl / count};
            expected = {expected.height + wants.height / count, expected.swirl + wants.swirl / count};
        }
        if (std::abs(found.height - expected.height) < height_tolerance &&
            std::abs(found.swirl - expected.swirl) < 0.01 + swirl_tolerance * expected.swirl)
            continue;
        fail(fmt::format("the mean height is {:.2f} m and the swirl {:.2f} m/s, not {:.2f} and {:.2f}", found.height,
                         found.swirl, expected.height, expected.swirl));
    }
}

}  // namespace rparticle::bench
