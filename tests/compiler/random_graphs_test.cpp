// Random graphs from the whole library compile, stay finite, and play alike on the CPU and on Vulkan.
#include "compiler/random_graphs.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "stage/stage.h"
#include "support/playing.h"

namespace rparticle::test {
namespace {

/// scripts/soak-graphs asks for others.
std::pair<uint32_t, uint32_t> seeds() {
    const char* first = std::getenv("RPARTICLE_FIRST_GRAPH");
    const char* count = std::getenv("RPARTICLE_GRAPHS");
    return {first == nullptr ? 0 : std::stoul(first), count == nullptr ? 18 : std::stoul(count)};
}

std::vector<Particles> play_on(const Backend& backend, const rpfx::AssetT& asset, uint32_t seed) {
    const std::unique_ptr<Host> host = backend.make_host(1, true);
    Player player(*host, load_asset(*host, asset), backend.kind, seed);
    player.play(0.4, {.velocity = {seed % 3 * 0.7, 0, 0}});
    std::vector<Particles> systems;
    while (systems.size() < asset.systems.size()) systems.push_back(player.particles(systems.size()));
    // Validation looks at the render shaders.
    if (backend.kind == RP_BACKEND_VULKAN)
        std::ignore = Stage(gpu(), 16, 16, true).draw(*host, {{0, 0, 50}, {0, 0, 0}, 40});
    return systems;
}

bool all_finite(const Particles& particles) {
    const auto finite = [](const Vector& v) { return distance(v, {}) < 1e9; };
    return std::ranges::all_of(particles.positions, finite) && std::ranges::all_of(particles.velocities, finite);
}

/// One threshold that falls differently shifts the ids of all later children, so twins are found by age and state.
size_t count_twins(const Particles& a, const Particles& b) {
    size_t twins = 0;
    for (uint32_t i = 0; i < a.count; ++i) {
        const auto near = [](const Vector& x, const Vector& y, double within) {
            return distance(x, y) <= within * (1 + distance(x, {}));
        };
        for (uint32_t k = 0; k < b.count; ++k) {
            if (std::abs(a.ages[i] - b.ages[k]) > 1e-4 || !near(a.positions[i], b.positions[k], 1e-3) ||
                !near(a.velocities[i], b.velocities[k], 1e-2))
                continue;
            ++twins;
            break;
        }
    }
    return twins;
}

void expect_alike_in_bulk(const Particles& a, const Particles& b) {
    EXPECT_NEAR(a.count, b.count, 2 + 0.02 * a.count);
    for (size_t axis = 0; axis < 3 && std::min(a.count, b.count) > 20; ++axis) {
        const double middle = mean(a.positions, [&](Vector p) { return p[axis]; });
        const double spread = std::sqrt(mean(a.positions, [&](Vector p) { return std::pow(p[axis] - middle, 2); }));
        EXPECT_NEAR(mean(b.positions, [&](Vector p) { return p[axis]; }), middle,
                    1e-3 + 2 * spread / std::sqrt(a.count));
    }
}

void expect_all_used(const std::set<const NodeType*>& used, bool of_bodies) {
    for (const NodeKind kind : typed_kinds) {
        for (const std::string& name : shared_compiler().library.type_names(kind)) {
            const NodeType* type = shared_compiler().library.find(kind, name);
            EXPECT_TRUE(type->solver.empty() == of_bodies || is_of_scenes(*type) || used.contains(type)) << name;
        }
    }
}

TEST(RandomGraphs, compile_stay_finite_and_agree_between_the_back_ends) {
    const auto [first, count] = seeds();
    std::set<const NodeType*> used;
    size_t particles = 0;
    size_t twins = 0;
    for (uint32_t seed = first; seed < first + count; ++seed) {
        const std::string text = random_graph(seed, shared_compiler().library, used);
        SCOPED_TRACE("graph " + std::to_string(seed) + "\n" + text);
        Compiler compiler;
        // Nine seeds in a row take in every type, so each is built both ways.
        const Build built = build(text, {.preview = seed / 9 % 2 == 1, .keep_state = true}, compiler);
        const std::vector<Particles> on_cpu = play_on(best_cpu, built.asset, seed);
        const std::vector<Particles> on_gpu = play_on(vulkan, built.asset, seed);
        for (size_t system = 0; system < on_cpu.size(); ++system) {
            ASSERT_TRUE(all_finite(on_cpu[system]) && all_finite(on_gpu[system])) << "system " << system;
            expect_alike_in_bulk(on_cpu[system], on_gpu[system]);
            const size_t matched = count_twins(on_cpu[system], on_gpu[system]);
            EXPECT_GE(matched + 2, 0.9 * on_cpu[system].count) << "system " << system;
            particles += on_cpu[system].count;
            twins += matched;
        }
    }
    std::cout << twins << " of " << particles << " particles agree one by one.\n";
    EXPECT_GT(particles, 100 * count);
    EXPECT_GT(twins, 0.99 * particles);
    expect_all_used(used, false);
}

TEST(RandomGraphs, of_scenes_compile_stay_finite_and_agree_between_the_back_ends) {
    const auto [first, count] = seeds();
    std::set<const NodeType*> used;
    for (uint32_t seed = first; seed < first + std::max(count / 6, 3U); ++seed) {
        const std::string text = random_scene_graph(seed, shared_compiler().library, used);
        SCOPED_TRACE("graph " + std::to_string(seed) + "\n" + text);
        const Build built = build(text, {.preview = seed % 2 == 1, .keep_state = true});
        const std::vector<Particles> on_cpu = play_on(best_cpu, built.asset, seed);
        const std::vector<Particles> on_gpu = play_on(vulkan, built.asset, seed);
        for (size_t system = 0; system < on_cpu.size(); ++system) {
            ASSERT_TRUE(all_finite(on_cpu[system]) && all_finite(on_gpu[system])) << "system " << system;
            expect_alike_in_bulk(on_cpu[system], on_gpu[system]);
        }
    }
}

// Contacts and breaks magnify rounding, so the back ends are compared by the tests of the solvers.
TEST(RandomGraphs, of_bodies_compile_stay_finite_and_are_drawn) {
    const auto [first, count] = seeds();
    std::set<const NodeType*> used;
    for (uint32_t seed = first; seed < first + std::max(count / 4, 5U); ++seed) {
        const std::string text = random_body_graph(seed, shared_compiler().library, used);
        SCOPED_TRACE("graph " + std::to_string(seed) + "\n" + text);
        Compiler compiler;
        const Build built =
            build(text, {.preview = (seed + seed / 2 + seed / 4) % 2 == 1, .keep_state = true}, compiler);
        const Particles on_cpu = play_on(best_cpu, built.asset, seed)[0];
        const Particles on_gpu = play_on(vulkan, built.asset, seed)[0];
        EXPECT_TRUE(all_finite(on_cpu) && all_finite(on_gpu));
        EXPECT_EQ(on_cpu.ids, on_gpu.ids);
    }
    expect_all_used(used, true);
}

}  // namespace
}  // namespace rparticle::test
