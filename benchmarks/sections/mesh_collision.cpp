#include <fmt/core.h>

#include <cmath>

#include "hills.h"
#include "sections/sections.h"
#include "stage/player.h"
#include "timing.h"

namespace rparticle::bench {
namespace {

/// About 40,000 drops bounce and roll at once. Each hit leaves a mark that lives for a second.
constexpr std::string_view rain = R"({
  "rparticle": 1,
  "emitters": {
    "cloud": {"type": "box", "size": [12, 0, 12], "position": [0, 3, 0], "rate": 20000, "speed": {"min": -4, "max": -1}},
    "mark": {"type": "directional", "trigger": {"system": "drops", "on": "collision"}}},
  "fields": {"gravity": {"type": "gravity"}},
  "colliders": {"hills": {"type": "mesh", "file": "hills.obj"}},
  "systems": {
    "drops": {"emitters": ["cloud"], "fields": ["gravity"], "colliders": ["hills"], "lifetime": 2},
    "marks": {"emitters": ["mark"], "lifetime": 1, "capacity": 200000, "enabled": COUNTS}}
})";

std::string compile_rain(const std::string& mesh, bool counts_hits) {
    std::string text(rain);
    return compile_with_hills(text.replace(text.find("COUNTS"), 6, counts_hits ? "true" : "false"), mesh);
}

/// Counting costs time, so it is done in a run of its own.
uint32_t hits_a_second(const Host& host, const std::string& mesh) {
    Player player(host, host.load(compile_rain(mesh, true)), RP_BACKEND_CPU, 0);
    player.play(3);
    return player.particles(1).count;
}

uint32_t count_above_ground(const Player& player) {
    constexpr double coarseness = 0.1;
    const Particles drops = player.particles(0);
    for (const auto& [x, y, z] : drops.positions) {
        if (std::max(std::abs(x), std::abs(z)) < hills_side / 2 && y < hill_height(x, z) - coarseness)
            throw std::runtime_error("a drop went through the mesh");
    }
    return drops.count;
}

}  // namespace

void time_mesh_collision(const Settings& settings, Report& /*report*/) {
    constexpr std::array<std::pair<int, int>, 2> grids = {{{25, 20}, {250, 200}}};
    const Host host(nullptr, 1);
    std::vector<std::unique_ptr<Player>> players;
    std::vector<Work> steppers;
    std::vector<uint32_t> hits;
    for (const auto& [columns, rows] : grids) {
        const std::string mesh = hills(columns, rows);
        hits.push_back(hits_a_second(host, mesh));
        Player& player = *players.emplace_back(
            std::make_unique<Player>(host, host.load(compile_rain(mesh, false)), RP_BACKEND_CPU, 0));
        steppers.emplace_back([&player] { player.play(1.0 / 60); });
    }
    if (std::abs(static_cast<double>(hits[1]) / hits[0] - 1) > 0.03)
        throw std::runtime_error(fmt::format("the meshes get {} and {} hits a second", hits[0], hits[1]));

    warm_up(steppers);
    const std::vector<Timing> timings = time_in_turns(steppers, settings.rounds);
    start_table(fmt::format("Rain on a mesh, {}", rp_context_simd(host.context())),
                {"Triangles", "Hits a second", "ns a particle-step", "Range", "Cost against the first"});
    for (size_t i = 0; i < grids.size(); ++i) {
        const double drops = count_above_ground(*players[i]);
        fmt::print("| {} | {} | {:.0f} | {:.0f}–{:.0f} | {:.2f}× |\n", 2 * grids[i].first * grids[i].second, hits[i],
                   timings[i].median / drops, timings[i].least / drops, timings[i].most / drops,
                   timings[i].median / timings[0].median);
    }
}

}  // namespace rparticle::bench
