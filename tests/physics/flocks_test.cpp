// Creatures: what they sense, how they settle between goals, and the limits of their motors.
#include "physics/bodies.h"

namespace rparticle::test {
namespace {

ON_CPU_AND_VULKAN(Flocks);

std::string flock(const std::string& more) {
    return "'lifetime': 100, 'solver': {'type': 'flock', " + more + "}";
}

Vector between(const Vector& from, const Vector& to) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

double cosine(const Vector& a, const Vector& b) {
    return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (distance(a, {}) * distance(b, {}));
}

TEST_P(Flocks, the_grid_finds_the_same_mates_as_brute_force) {
    save("census.glsl", json(R"(/* rparticle fragment 1
{'kind': 'field', 'uses': ['goal']}
*/
Urge want(Self self, Frame frame, inout Particle p) {
    return Urge(vec3(0.0), 0.0);
}
void end_step(Self self, inout Particle p, inout Step step) {
    if (p.age < 0.02) return;
    p.velocity = vec3(float(int(senses.mates)), 0.0, 0.0);
    for (uint nth = 0u; nth < senses.mates; ++nth) p.velocity.yz += vec2(length(mate(nth).offset), mate(nth).velocity.x);
})"));
    const auto player =
        start(Sketch{.emitter = "'type': 'box', 'size': [40, 6, 12], 'speed': 3, 'spread': 180, " + burst(1500),
                     .fields = {"'type': 'census'"},
                     .system = flock("'range': 1.7, 'field_of_view': 220, 'mates': 9")});
    player->play(step_seconds);
    const Particles before = player->particles(0);
    player->play(step_seconds);
    const Particles told = player->particles(0);
    size_t tied = 0;
    std::set<size_t> counts;
    for (size_t i = 0; i < before.count; ++i) {
        std::vector<std::pair<double, double>> seen;
        for (size_t k = 0; k < before.count; ++k) {
            const Vector offset = between(before.positions[i], before.positions[k]);
            if (k != i && distance(offset, {}) < 1.7 && cosine(offset, before.velocities[i]) > std::cos(110 * degree))
                seen.emplace_back(distance(offset, {}), before.velocities[k][0]);
        }
        std::ranges::sort(seen);
        // Distances are told apart to a four-thousandth of the range.
        if (seen.size() > 9 && seen[9].first - seen[8].first < 1e-3) {
            ++tied;
            continue;
        }
        seen.resize(std::min<size_t>(seen.size(), 9));
        counts.insert(seen.size());
        std::array<double, 2> sums{};
        for (const auto& [far, speed] : seen) sums = {sums[0] + far, sums[1] + speed};
        ASSERT_THAT(told.velocities[i], IsNear(seen.size(), sums[0], sums[1], 1e-3)) << i;
    }
    EXPECT_LT(tied, 15U);
    EXPECT_EQ(counts.size(), 10U);
}

TEST_P(Flocks, headings_align_and_the_spacing_is_kept) {
    const auto player =
        start(Sketch{.emitter = "'type': 'sphere', 'radius': 2, 'speed': 4, 'spread': 180, " + burst(150),
                     .fields = {"'type': 'separate', 'spacing': 1", "'type': 'align'", "'type': 'gather'"},
                     .system = flock("'range': 8, 'mates': 12")});
    const auto order = [](const Particles& birds) {
        const Vector usual = middle_of(birds.velocities);
        return mean(birds.velocities, [&](const Vector& velocity) { return cosine(velocity, usual); });
    };
    player->play(step_seconds);
    EXPECT_LT(order(player->particles(0)), 0.3);
    player->play(12);
    const Particles birds = player->particles(0);
    std::vector<double> gaps;
    std::vector<double> likeness;
    for (size_t i = 0; i < birds.count; ++i) {
        std::vector<std::pair<double, size_t>> others;
        others.reserve(birds.count);
        for (size_t k = 0; k < birds.count; ++k)
            others.emplace_back(distance(birds.positions[i], birds.positions[k]), k);
        std::ranges::sort(others);
        gaps.push_back(others[1].first);
        likeness.push_back(cosine(birds.velocities[i], birds.velocities[others[12].second]));
    }
    EXPECT_GT(mean(likeness, std::identity()), 0.97);
    EXPECT_GT(std::ranges::min(gaps), 0.6);
    EXPECT_NEAR(mean(gaps, std::identity()), 1, 0.2);
}

TEST_P(Flocks, a_priority_mind_flees_before_it_feeds_and_an_averaging_one_compromises) {
    const auto after = [&](const std::string& mind) {
        const auto player = start(Sketch{
            .emitter = burst(1),
            .fields = {"'type': 'seek', 'position': [0, 0, 1000]",
                       "'type': 'flee', 'position': [-1000, 0, 0], 'weight': 2, 'safe_distance': {'param': 'fear'}"},
            .system = flock("'motor': 'swim', 'speed': 1, 'top_speed': 2, 'mind': '" + mind + "'"),
            .top = "'parameters': {'fear': {'default': 2000}}"});
        player->play(3);
        const Vector afraid = player->particles(0).velocities[0];
        set(player->instance, "fear", {10});
        player->play(3);
        return std::pair(afraid, player->particles(0).velocities[0]);
    };
    EXPECT_THAT(after("priority"), testing::Pair(IsNear(2, 0, 0, 0.01), IsNear(0, 0, 1, 0.01)));
    EXPECT_THAT(after("average"), testing::Pair(IsNear(4.0 / 3, 0, 1.0 / 3, 0.01), IsNear(0, 0, 1, 0.01)));
}

TEST_P(Flocks, a_motor_keeps_to_its_limits_and_a_flyer_banks_into_its_turn) {
    // Its goal is behind it, and high above.
    const Sketch sketch{
        .emitter = burst(1) + ", 'rotation': [90, 0, 0], 'speed': 5",
        .fields = {"'type': 'seek', 'position': [1, 3000, -1000]"},
        .system =
            flock("'speed': 5, 'turn_rate': 60, 'max_pitch': {'param': 'pitch'}, 'max_force': {'param': 'force'}") +
            ", 'mass': 2",
        .top = "'parameters': {'force': {'default': 100}, 'pitch': {'default': 0}}"};
    const auto player = start(sketch);
    player->play(1.5);
    // A quarter of a circle to the left.
    const double radius = 5 / (60 * degree);
    EXPECT_THAT(player->particles(0).positions[0], IsNear(radius, 0, radius, 0.05));
    const std::vector<float> turn = read(*player, 0, "turn", 4);
    const double left_wing_height = 2 * (turn[0] * turn[1] + turn[2] * turn[3]);
    EXPECT_NEAR(std::asin(-left_wing_height), std::atan(25 / radius / g), 0.02);
    set(player->instance, "force", {3});
    const Vector was = player->particles(0).velocities[0];
    player->play(step_seconds);
    EXPECT_NEAR(distance(player->particles(0).velocities[0], was), 1.5 * step_seconds, 1e-4);
    set(player->instance, "force", {100});
    set(player->instance, "pitch", {30});
    player->play(4);
    EXPECT_THAT(player->particles(0).velocities[0], IsNear(0, 2.5, -5 * std::cos(30 * degree), 0.05));
}

double hills(double x, double z) {
    return 0.8 * std::sin(0.5 * x) * std::cos(0.4 * z);
}

TEST_P(Flocks, walkers_stay_on_the_ground_and_flyers_keep_their_height_over_it) {
    save("hills.obj", terrain_file(80, 80, 40, hills));
    for (const auto& [motor, height, within] : {std::tuple("walk", 0.0, 0.03), {"fly", 3.0, 0.6}}) {
        const auto player =
            start(Sketch{.emitter = "'type': 'disc', 'radius': 6, 'position': [0, 3, 0], " + burst(30),
                         .fields = {"'type': 'wander'", "'type': 'seek', 'content_within': 8, 'position': [0, 3, 0]",
                                    "'type': 'keep_height', 'height': 3, 'leeway': 0.5"},
                         .colliders = {"'type': 'mesh', 'file': 'hills.obj'"},
                         .system = flock(fmt::format("'motor': '{}', 'speed': 2, 'top_speed': 3", motor))});
        player->play(2);
        for (int look = 0; look < 10; ++look) {
            player->play(0.3);
            const Particles all = player->particles(0);
            for (const Vector& at : all.positions) ASSERT_NEAR(at[1] - hills(at[0], at[2]), height, within) << motor;
            EXPECT_NEAR(mean(all.velocities, [](const Vector& v) { return distance(v, {}); }), 2, 0.4) << motor;
        }
    }
}

TEST_P(Flocks, a_hawk_closes_on_the_birds_that_it_sees_and_they_scatter_only_if_they_watch_it) {
    const auto nearest_pass = [&](float range) {
        const Sketch birds{
            .emitter = "'type': 'box', 'size': 4, 'position': [0, 0, 12], " + burst(100),
            .fields = {"'type': 'evade', 'system': 't', 'range': {'param': 'wary'}", "'type': 'chase', 'system': 's'"},
            .system = flock("'motor': 'swim', 'speed': 0, 'top_speed': 9, 'field_of_view': 360, 'max_force': 60"),
            .top = "'parameters': {'wary': {'default': 0}}"};
        const auto player = start(with_children(
            replaced(birds, json(", 'f1']"), "]"), burst(1) + ", 'rotation': [0, 0, 90], 'speed': 4",
            "'fields': ['f1'], " + flock("'top_speed': 6, 'max_force': 60, 'turn_rate': 500, 'reaction': 0.1")));
        set(player->instance, "wary", {range});
        double nearest = 1e9;
        for (int look = 0; look < 100; ++look) {
            player->play(2 * step_seconds);
            const Vector hawk = player->particles(1).positions.at(0);
            for (const Vector& bird : player->particles(0).positions) nearest = std::min(nearest, distance(bird, hawk));
        }
        return nearest;
    };
    EXPECT_LT(nearest_pass(0.001F), 0.2);
    EXPECT_THAT(nearest_pass(6), testing::AllOf(testing::Gt(2), testing::Lt(6)));
}

TEST_P(Flocks, they_follow_a_curve_and_go_round_what_is_on_it) {
    const Sketch sketch{
        .emitter = "'type': 'sphere', 'position': [0, 0, -2], " + burst(20),
        .fields = {"'type': 'follow', 'degree': 1, 'points': [[0, 0, 0], [0, 0, 20], [200, 0, 20]]", "'type': 'avoid'"},
        .colliders = {"'type': 'sphere', 'radius': 1.5, 'position': [0, 0, 10], 'response': 'kill'"},
        .system = flock("'mind': 'priority'") + ", 'radius': 0.2"};
    const Particles birds = play(sketch, 12);
    ASSERT_EQ(birds.count, 20U);
    for (const Vector& at : birds.positions) EXPECT_THAT((Vector{0, at[1], at[2]}), IsNear(0, 0, 20, 0.1));
    EXPECT_GT(range_of(birds.positions, 0).first, 20);
}

}  // namespace
}  // namespace rparticle::test
