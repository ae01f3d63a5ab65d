// What visiting particles in order of place gains through an index, and would if they lay in that order.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "core/context.h"
#include "hills.h"
#include "sections/sections.h"
#include "stage/player.h"
#include "timing.h"

namespace rparticle::bench {
namespace {

constexpr uint32_t bits_an_axis = 7;
constexpr uint32_t count = 1U << 2 * bits_an_axis;

using Cell = std::array<double, 3>;

/// Along a Z-shaped curve through a square or a cube, from -0.5 to 0.5 on each of its axes.
std::vector<Cell> cells_in_order(uint32_t axes) {
    std::vector<Cell> cells(count, {-0.5, -0.5, -0.5});
    for (uint32_t index = 0; index < count; ++index) {
        for (uint32_t nth = 0; nth < 2 * bits_an_axis; ++nth) {
            if ((index >> (2 * bits_an_axis - 1 - nth) & 1) != 0)
                cells[index].at(nth % axes) += 0.5 / (1U << nth / axes);
        }
    }
    return cells;
}

struct Scene {
    const char* name;
    /// None for turbulence.
    std::string mesh;
};

/// Friction or drag holds the particles near where they were born, and so in their order.
std::string effect_of(const Scene& scene, const std::vector<Cell>& cells) {
    const bool is_mesh = !scene.mesh.empty();
    std::string points;
    for (const auto& [a, b, c] : cells) {
        const Cell point =
            is_mesh ? Cell{12 * a, hill_height(12 * a, 12 * b) + 0.1, 12 * b} : Cell{8 * a, 8 * b, 8 * c};
        points += fmt::format("{}[{:.3f}, {:.3f}, {:.3f}]", points.empty() ? "" : ", ", point[0], point[1], point[2]);
    }
    return fmt::format(
        R"({{"rparticle": 1, {}, "emitters": {{"e": {{"type": "points", "points": [{}], "rate": 0, "speed": 0,
            "bursts": [{{"time": 0, "count": {}}}]}}}}, "systems": {{"s": {{"emitters": ["e"], "lifetime": 1000, {}}}}}}})",
        is_mesh
            ? R"("fields": {"f": {"type": "gravity"}},
                     "colliders": {"c": {"type": "mesh", "file": "hills.obj", "friction": 1, "restitution": 0}})"
            : R"("fields": {"f": {"type": "turbulence", "strength": 0.1}, "air": {"type": "drag", "strength": 10}})",
        points, count, is_mesh ? R"("fields": ["f"], "colliders": ["c"])" : R"("fields": ["f", "air"])");
}

/// No host can ask for this. Returns whether any pass had been using an index.
bool turn_index_off(const Host& host, rp_pool pool) {
    runtime::Pool* found = nullptr;
    host.check(find(host.context(), pool, found));
    bool had_one = false;
    for (uint32_t pass = 0; pass < found->asset().pass_count(); ++pass) {
        auto& plans = const_cast<runtime::PassPlans&>(found->asset().plans(pass));  // NOLINT(*-const-cast)
        had_one = std::exchange(plans.searches, false) || had_one;
    }
    return had_one;
}

}  // namespace

void time_place_order(const Settings& settings, Report& /*report*/) {
    const Host host(nullptr, 1);
    start_table(
        fmt::format("{} particles in order of place, {}", count, rp_context_simd(host.context())),
        {"What they meet", "Shuffled, ns a particle-step", "Speed through an index", "Speed if they lay in order"});
    for (const Scene& scene : {Scene{"turbulence", ""}, Scene{"1,000 triangles", hills(25, 20)},
                               Scene{"100,000 triangles", hills(250, 200)}}) {
        const std::vector<Cell> ordered = cells_in_order(scene.mesh.empty() ? 3 : 2);
        std::vector<Cell> shuffled = ordered;
        std::ranges::shuffle(shuffled, std::mt19937(count));
        const auto play = [&](const std::vector<Cell>& cells) {
            return Player(host, host.load(compile_with_hills(effect_of(scene, cells), scene.mesh)), RP_BACKEND_CPU, 0);
        };
        std::array players = {play(shuffled), play(ordered), play(shuffled)};
        const bool has_index = turn_index_off(host, players[0].pool) && turn_index_off(host, players[1].pool);
        if (has_index == scene.mesh.empty()) throw std::runtime_error("only meshes should be met through an index");
        std::vector<Work> steppers;
        steppers.reserve(players.size());
        for (Player& player : players) steppers.emplace_back([&player] { player.play(1.0 / 60); });
        warm_up(steppers);
        const std::vector<Timing> timings = time_in_turns(steppers, settings.rounds);
        for (const Player& player : players) {
            if (player.particles(0).count != count)
                throw std::runtime_error(fmt::format("{} lost particles", scene.name));
        }
        fmt::print("| {} | {:.1f} | {} | {:.2f}× |\n", scene.name, timings[0].median / count,
                   has_index ? fmt::format("{:.2f}×", timings[0].median / timings[2].median) : "not used",
                   timings[0].median / timings[1].median);
    }
}

}  // namespace rparticle::bench
