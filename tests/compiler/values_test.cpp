#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/playing.h"

namespace rparticle::test {
namespace {

constexpr double step = 1.0 / 60;

ON_EVERY_BACKEND(Values);

double correlation(const std::vector<Vector>& points, size_t a, size_t b) {
    return 12 * mean(points, [&](const Vector& p) { return (p[a] - 0.5) * (p[b] - 0.5); });
}

TEST_P(Values, draws_are_uniform_and_independent) {
    const std::string unit = "{'min': 0, 'max': 1}";
    for (const std::string& position :
         {fmt::format("[{0}, {0}, {0}]", unit), std::string("{'min': 0, 'max': 1, 'per_axis': true}")}) {
        const std::vector<Vector> points =
            play(Sketch{.emitter = burst(64000) + ", 'position': " + position}, step).positions;
        std::array<double, 512> cells{};
        for (const Vector& p : points)
            ++cells.at(
                static_cast<size_t>(64 * std::floor(8 * p[0]) + 8 * std::floor(8 * p[1]) + std::floor(8 * p[2])));
        // Chi-squared with 511 degrees of freedom has a standard deviation of 32.
        EXPECT_NEAR(512 * mean(cells, [](double n) { return (n - 125) * (n - 125) / 125; }), 511, 4 * 32);
        EXPECT_NEAR(correlation(points, 0, 1), 0, 0.016);
    }
}

TEST_P(Values, a_vector_takes_one_draw_and_a_name_shares_one) {
    const Particles line =
        play(Sketch{.emitter = burst(100) + ", 'position': {'min': [0, 0, 0], 'max': [1, 0, -2], 'random': 'r'}, "
                                            "'speed': {'min': 5, 'max': 8, 'random': 'r'}"},
             step);
    for (uint32_t i = 0; i < line.count; ++i) {
        EXPECT_NEAR(line.positions[i][2], -2 * line.positions[i][0], 1e-6);
        EXPECT_NEAR(line.velocities[i][1], 5 + 3 * line.positions[i][0], 1e-5);
    }
    EXPECT_GT(std::set(line.positions.begin(), line.positions.end()).size(), 95U);
}

TEST_P(Values, a_draw_is_the_same_in_every_stage) {
    const Sketch sketch{.emitter = burst(1000) + ", 'position': [{'min': 0, 'max': 1, 'random': 'r'}, 0, 0]",
                        .system = "'lifetime': {'min': 0, 'max': 1, 'random': 'r'}"};
    const std::vector<Vector> all = play(Sketch{.emitter = sketch.emitter}, step).positions;
    std::vector<Vector> survivors;
    std::ranges::copy_if(all, std::back_inserter(survivors), [](const Vector& p) { return p[0] > 0.5 + step / 1000; });
    EXPECT_EQ(play(sketch, 0.5).positions, survivors);
}

TEST_P(Values, other_nodes_and_a_rename_do_not_reshuffle_the_draws) {
    const auto speeds = [&](const std::string& emitters, const std::string& wires) {
        return play(json("{'rparticle': 1, 'emitters': {" + emitters + "}, 'systems': {'s': {'emitters': [" + wires +
                         "]}}}"),
                    step)
            .velocities;
    };
    const std::string node = "'type': 'omni', 'speed': {'min': 1, 'max': 2}, " + burst(50);
    const std::vector<Vector> alone = speeds("'a': {" + node + "}", "'a'");
    const std::vector<Vector> both = speeds("'a': {" + node + "}, 'b': {" + node + "}", "'b', 'a'");
    EXPECT_EQ(std::vector(both.begin() + 50, both.end()), alone);
    EXPECT_EQ(std::set(both.begin(), both.end()).size(), 100U);
    EXPECT_EQ(speeds("'renamed': {'seed': 'a', " + node + "}", "'renamed'"), alone);
}

TEST_P(Values, a_rate_draws_once_for_each_instance_and_a_count_for_each_burst) {
    const std::unique_ptr<Player> player = start(Sketch{.emitter = "'rate': {'min': 100, 'max': 1000}"}, 3);
    player->play(0.5);
    const uint32_t first_half = player->particles(0).count;
    player->play(0.5);
    EXPECT_NEAR(player->particles(0).count, 2 * first_half, 1);
    EXPECT_GT(std::abs(play(Sketch{.emitter = "'rate': {'min': 100, 'max': 1000}"}, 0.5, {}, 4).count -
                       static_cast<double>(first_half)),
              2);

    const Particles bursts = play(
        Sketch{.emitter = "'bursts': [{'count': {'min': 10, 'max': 90}}]", .top = "'duration': 0.1, 'loop': true"}, 1);
    std::set<long> sizes;
    for (const float age : bursts.ages) sizes.insert(std::ranges::count(bursts.ages, age));
    EXPECT_GT(sizes.size(), 5U);
    EXPECT_THAT(sizes, testing::Each(testing::AllOf(testing::Ge(10), testing::Le(90))));
}

TEST_P(Values, parameters_are_clamped_composed_and_kept_from_birth) {
    const std::unique_ptr<Player> player = start(Sketch{
        .emitter = "'bursts': [{}, {'time': 0.1}], 'speed': {'param': 'p', 'scale': {'param': 'n'}, 'offset': 1}",
        .system = "'lifetime': {'param': 'p'}",
        .top = "'parameters': {'p': {'default': 2, 'min': 0.2, 'max': 5}, 'n': {'type': 'int', 'default': 3}}"});
    player->play(0.05);
    set(player->instance, "p", {-7});
    set(player->instance, "n", {9.8F});
    player->play(0.1);
    EXPECT_THAT(player->particles(0).velocities, testing::ElementsAre(IsNear(0, 7, 0, 1e-6), IsNear(0, 3, 0, 1e-6)));
    player->play(0.5);
    EXPECT_THAT(player->particles(0).ids, testing::ElementsAre(0));
}

TEST_P(Values, a_parameter_cannot_take_a_property_out_of_its_range) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = "'rate': {'param': 'p'}", .top = "'parameters': {'p': {'default': -50, 'max': 60}}"});
    player->play(0.5);
    EXPECT_EQ(player->particles(0).count, 0U);
    set(player->instance, "p", {60});
    player->play(0.5);
    EXPECT_EQ(player->particles(0).count, 30U);
}

/// Out of order, with a jump at 0.5. More keys than the compiler folds are added far to the right.
std::string zigzag(int more_keys) {
    std::string keys =
        "{'t': 0.8, 'value': 0}, {'t': 0.2, 'value': 1}, {'t': 0.5, 'value': 4}, {'t': 0.5, 'value': -3}";
    for (int i = 0; i < more_keys; ++i) keys += fmt::format(", {{'t': {}, 'value': {}}}", 10 + i, i);
    return "'ramps': {'r': {'keys': [" + keys + "]}}";
}

double zigzag_at(double t) {
    return t < 0.5 ? 1 + 10 * std::max(t - 0.2, 0.0) : std::min(10 * (t - 0.8), 0.0);
}

TEST_P(Values, ramps_over_time_are_sorted_linear_and_clamped_in_every_build) {
    for (const auto& [more_keys, preview] : {std::pair(0, false), {20, false}, {0, true}}) {
        const Sketch sketch{
            .emitter = "'rate': 100, 'position': [{'ramp': 'r'}, {'ramp': 'r', 'period': 0.32, 'repeat': true}, 0]",
            .top = "'duration': 0.5, 'loop': true, " + zigzag(more_keys)};
        const std::unique_ptr<Player> player = start(sketch, 0, preview);
        player->play(1);
        const Particles particles = player->particles(0);
        ASSERT_EQ(particles.count, 100U);
        for (uint32_t i = 0; i < particles.count; ++i) {
            const double time = std::fmod((i + 0.5) / 100, 0.5);
            ASSERT_THAT(particles.positions[i],
                        IsNear(zigzag_at(time / 0.5), zigzag_at(std::fmod(time / 0.32, 1)), 0, 1e-4))
                << i;
        }
    }
}

TEST_P(Values, ramps_run_over_life_speed_a_draw_and_a_parameter) {
    const auto pushed = [&](const std::string& over) {
        const Sketch sketch{
            .emitter = burst(4000) + ", 'speed': 0.25",
            .fields = {gravity + ", 'acceleration': {'ramp': 'r', 'over': " + over + ", 'scale': [1e-3, 0, 0]}"},
            .system = "'lifetime': 0.5",
            .top = "'parameters': {'p': {'default': 0.7}}, " + zigzag(0)};
        return mean(play(sketch, 0.2).velocities, [](const Vector& v) { return v[0] * 1e3 / 0.2; });
    };
    double over_life = 0;
    for (int i = 1; i <= 12; ++i) over_life += zigzag_at(i * step / 0.5) / 12;
    EXPECT_NEAR(pushed("'life'"), over_life, 1e-4);
    EXPECT_NEAR(pushed("'speed'"), 1.5, 1e-4);
    EXPECT_NEAR(pushed("{'param': 'p'}"), -1, 1e-4);
    EXPECT_NEAR(pushed("'random'"), 0.2 + 0.3 * 2.5 - 0.3 * 1.5, 0.1);
}

TEST_P(Values, a_preview_matches_the_shipping_build_within_rounding) {
    for (const std::string name : {"fountain", "sparks"}) {
        const std::string text = load(project_file("examples/" + name + ".rparticle"));
        const std::unique_ptr<Player> shipping = start(text);
        const std::unique_ptr<Player> preview = start(text, 0, true);
        advance(1);
        const Particles expected = shipping->particles(1);
        const Particles got = preview->particles(1);
        ASSERT_GT(got.count, 500U);
        ASSERT_EQ(got.ids, expected.ids);
        for (uint32_t i = 0; i < got.count; ++i)
            ASSERT_LT(distance(got.positions[i], expected.positions[i]), 1e-3) << name << i;
    }
}

TEST_P(Values, a_playing_preview_takes_new_numbers_and_keeps_its_particles) {
    const auto sketch = [](int rate, int pull) {
        return Sketch{.emitter = fmt::format("'rate': {}", rate),
                      .fields = {fmt::format("{}, 'acceleration': [{}, 0, 0]", gravity, pull)}};
    };
    const std::unique_ptr<Player> player = start(sketch(100, 0), 0, true);
    player->play(0.5);
    const size_t compilations = shared_compiler().shaders.compilations();
    host->check(rp_pool_retune(host->context(), player->pool, load_effect(*host, sketch(300, 8), true)));
    EXPECT_EQ(shared_compiler().shaders.compilations(), compilations);
    EXPECT_EQ(rp_asset_destroy(host->context(), player->asset), RP_OK);
    advance(0.5);
    EXPECT_EQ(player->particles(0).count, 200U);
    EXPECT_THAT(player->particles(0).positions.at(0), IsNear(1, 0, 0, 1e-5));

    EXPECT_EQ(rp_pool_retune(host->context(), player->pool, load_effect(*host, sketch(100000, 0), true)),
              RP_ERROR_INCOMPATIBLE);
    EXPECT_EQ(rp_pool_retune(host->context(), player->pool, load_effect(*host, Sketch{}, true)), RP_ERROR_INCOMPATIBLE);
}

}  // namespace
}  // namespace rparticle::test
