// Times the engines on one thread.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "engine.h"
#include "mesh_collision.h"
#include "timing.h"

using namespace rparticle::bench;

namespace {

constexpr int steps_per_round = 30;

/// The closed form of a flight under gravity and drag, averaged over all ages.
double expected_mean_height() {
    const double k = Fountain::drag;
    const double life = Fountain::lifetime;
    const double upward = (Fountain::least_speed + Fountain::most_speed) / 2.0 *
                          (1 + std::cos(Fountain::spread_degrees * std::numbers::pi / 180)) / 2;
    const double terminal = Fountain::gravity / k;
    return (upward + terminal) / k * (1 + std::expm1(-k * life) / (k * life)) - terminal * life / 2;
}

void check_work(const Engine& engine, const Fountain& fountain) {
    const Census census = engine.census();
    if (std::abs(census.living / static_cast<double>(fountain.particles) - 1) < 0.02 &&
        std::abs(census.mean_height - expected_mean_height()) < 0.15)
        return;
    throw std::runtime_error(
        fmt::format("{} did not do the work: {} particles at a mean height of {:.2f} m, not {} at {:.2f} m",
                    engine.name(), census.living, census.mean_height, fountain.particles, expected_mean_height()));
}

void time_fountain(const Fountain& fountain) {
    std::vector<std::unique_ptr<Engine>> engines;
    engines.push_back(make_osg_particle(fountain));
    // The best two instruction sets.
    std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
    targets.resize(std::min<size_t>(targets.size(), 2));
    for (const int64_t target : targets) {
        hwy::SetSupportedTargetsForTest(target);
        engines.push_back(make_rparticle(fountain));
        engines.push_back(make_hand_loop(fountain));
    }
    hwy::SetSupportedTargetsForTest(0);
    std::vector<std::function<void()>> steppers;
    steppers.reserve(engines.size());
    for (const auto& engine : engines) steppers.emplace_back([&engine] { engine->step(); });
    const std::vector<Timing> timings = time_in_turns(steppers, steps_per_round);
    for (const auto& engine : engines) check_work(*engine, fountain);

    fmt::print("Fountain, {} particles, one thread; median of {} rounds of {} steps\n\n", fountain.particles, rounds,
               steps_per_round);
    fmt::print(
        "| Engine | ns a particle-step | Range | Speed against osgParticle | Bytes a particle |\n| --- | --- | --- | "
        "--- | --- |\n");
    for (size_t i = 0; i < engines.size(); ++i) {
        const auto [median, least, most] = timings[i];
        fmt::print("| {} | {:.2f} | {:.2f}–{:.2f} | {:.1f}× | {} |\n", engines[i]->name(), median / fountain.particles,
                   least / fountain.particles, most / fountain.particles, timings[0].median / median,
                   engines[i]->bytes_per_particle());
    }
}

}  // namespace

int main() {
    try {
        time_fountain({.particles = 100'000});
        fmt::print("\n");
        time_mesh_collision();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
