// Times the engines in turns on one thread, so that a busy machine slows them all alike.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <vector>

#include "engine.h"

using namespace rparticle::bench;

namespace {

constexpr int warm_up_steps = 180;
constexpr int rounds = 31;
constexpr int steps_per_round = 30;

struct Entry {
    std::unique_ptr<Engine> engine;
    std::vector<double> nanoseconds;

    [[nodiscard]] double median() const { return nanoseconds[nanoseconds.size() / 2]; }
};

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

double time_round(Engine& engine, const Fountain& fountain) {
    // The first step brings its particles back into the cache.
    engine.step();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < steps_per_round; ++i) engine.step();
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    return taken.count() / steps_per_round / fountain.particles;
}

void run(const Fountain& fountain) {
    std::vector<Entry> entries;
    entries.push_back({make_osg_particle(fountain)});
    // The best two instruction sets.
    std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
    targets.resize(std::min<size_t>(targets.size(), 2));
    for (const int64_t target : targets) {
        hwy::SetSupportedTargetsForTest(target);
        entries.push_back({make_rparticle(fountain)});
        entries.push_back({make_hand_loop(fountain)});
    }
    for (Entry& entry : entries) {
        for (int i = 0; i < warm_up_steps; ++i) entry.engine->step();
    }
    for (int round = 0; round < rounds; ++round) {
        for (Entry& entry : entries) entry.nanoseconds.push_back(time_round(*entry.engine, fountain));
    }
    for (Entry& entry : entries) {
        check_work(*entry.engine, fountain);
        std::ranges::sort(entry.nanoseconds);
    }

    fmt::print("Fountain, {} particles, one thread; median of {} rounds of {} steps\n\n", fountain.particles, rounds,
               steps_per_round);
    fmt::print(
        "| Engine | ns a particle-step | Range | Speed against osgParticle | Bytes a particle |\n| --- | --- | --- | "
        "--- | --- |\n");
    for (const Entry& entry : entries) {
        fmt::print("| {} | {:.2f} | {:.2f}–{:.2f} | {:.1f}× | {} |\n", entry.engine->name(), entry.median(),
                   entry.nanoseconds.front(), entry.nanoseconds.back(), entries.front().median() / entry.median(),
                   entry.engine->bytes_per_particle());
    }
}

}  // namespace

int main() {
    try {
        run({.particles = 100'000});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
