// What the tests of spring bodies and rigid pieces share.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "support/playing.h"

namespace rparticle::test {

inline constexpr double g = 9.81;
inline constexpr double step_seconds = 1.0 / 60;
inline constexpr double degree = std::numbers::pi / 180;
inline const std::string air = "'type': 'drag', 'strength': 3";

/// Wires more emitters to the sketch's system. Their particles come after those of "e", in this order.
inline std::string with_emitters(const Sketch& sketch, const std::vector<std::string>& emitters) {
    std::string nodes;
    std::string ids;
    for (size_t i = 0; i < emitters.size(); ++i) {
        nodes += fmt::format(",\n'e{}': {{{}}}", i, emitters[i]);
        ids += fmt::format(", 'e{}'", i);
    }
    return replaced(replaced(sketch, json("},\n'fields'"), json(nodes + "},\n'fields'")), json("['e']"),
                    json("['e'" + ids + "]"));
}

inline Vector middle_of(std::span<const Vector> points) {
    const auto along = [&](size_t axis) {
        return static_cast<float>(mean(points, [&](const Vector& v) { return v[axis]; }));
    };
    return {along(0), along(1), along(2)};
}

inline std::pair<double, double> range_of(std::span<const Vector> points, size_t axis) {
    const auto [least, most] = std::ranges::minmax(points, {}, [&](const Vector& v) { return v[axis]; });
    return {least[axis], most[axis]};
}

inline double fastest(const Particles& particles) {
    double speed = 0;
    for (const Vector& velocity : particles.velocities)
        speed = std::isnan(velocity[0]) ? 1e30 : std::max(speed, distance(velocity, {}));
    return speed;
}

// Solvers take long to compile for lavapipe and to run there, so only one test tries every instruction set.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name.
#define ON_CPU_AND_VULKAN(Suite)         \
    class Suite : public BackendTest {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace rparticle::test
