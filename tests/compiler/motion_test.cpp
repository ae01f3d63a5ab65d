// Fields and colliders, against closed forms.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/playing.h"

namespace rparticle::test {
namespace {

constexpr double g = 9.81;

ON_EVERY_BACKEND(Fields);

TEST_P(Fields, a_throw_follows_its_parabola_exactly) {
    const Particles thrown =
        play(Sketch{.emitter = burst(1) + ", 'direction': [3, 4, 0], 'speed': 10", .fields = {gravity}}, 1);
    EXPECT_THAT(thrown.positions.at(0), IsNear(6, 8 - g / 2, 0, 1e-4));
    EXPECT_THAT(thrown.velocities.at(0), IsNear(6, 8 - g, 0, 1e-4));
}

TEST_P(Fields, drag_with_wind_and_gravity_is_exact_at_any_strength) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = burst(1) + ", 'speed': 10",
                     .fields = {"'type': 'drag', 'strength': {'param': 'k'}, 'wind': [2, 0, 0]", gravity},
                     .top = "'parameters': {'k': {}}"});
    for (const double k : {0.001, 0.3, 14.0, 16.0, 5000.0, 1e9}) {
        host->check(rp_instance_reset(host->context(), player->instance));
        set(player->instance, "k", {static_cast<float>(k)});
        player->play(1);
        const double settled = -std::expm1(-k);
        const Particles particles = player->particles(0);
        EXPECT_THAT(particles.velocities.at(0), IsNear(2 * settled, 10 - (10 + g / k) * settled, 0, 1e-4)) << k;
        EXPECT_THAT(particles.positions.at(0), IsNear(2 - 2 * settled / k, (10 + g / k) * settled / k - g / k, 0, 1e-4))
            << k;
    }
}

TEST_P(Fields, two_drags_add_up) {
    const Sketch sketch{
        .emitter = burst(1),
        .fields = {"'type': 'drag', 'strength': 30, 'wind': [4, 0, 0]", "'type': 'drag', 'strength': 10"}};
    EXPECT_THAT(play(sketch, 1).velocities.at(0), IsNear(3, 0, 0, 1e-5));
}

TEST_P(Fields, gravity_stays_with_the_world_and_the_rest_turns_and_scales_with_the_effect) {
    const std::unique_ptr<Player> player = start(Sketch{
        .emitter = burst(1) + ", 'position': [0, 1, 0], 'speed': 3",
        .fields = {gravity, gravity + ", 'anchor': 'effect', 'rotation': [90, 0, 0], 'acceleration': [0, 1, 0]"}});
    const rp_transform quarter_turn_about_z{{100, 0, 0}, {0, 0, 1, 1}, 2};
    host->check(rp_instance_teleport(host->context(), player->instance, &quarter_turn_about_z));
    advance(1);
    EXPECT_THAT(player->particles(0).positions.at(0), IsNear(100 - 2 - 6, -g / 2, 1, 1e-3));
}

TEST_P(Fields, a_uniform_force_is_divided_by_mass) {
    const Sketch sketch{
        .emitter = burst(1), .fields = {"'type': 'uniform', 'force': [0, 0, 8]"}, .system = "'mass': 4"};
    EXPECT_THAT(play(sketch, 1).positions.at(0), IsNear(0, 0, 1, 1e-5));
}

TEST_P(Fields, a_radial_pull_holds_a_circular_orbit) {
    // At 2 m/s and 2 m out, a pull of 2 m/s² turns it by one radian a second.
    const Sketch sketch{.emitter = burst(1) + ", 'position': [3, 0, 0], 'speed': 2",
                        .fields = {"'type': 'radial', 'position': [1, 0, 0], 'strength': -2"}};
    EXPECT_THAT(play(sketch, 5).positions.at(0), IsNear(1 + 2 * std::cos(5), 2 * std::sin(5), 0, 2e-3));
}

TEST_P(Fields, a_vortex_pushes_round_its_own_axis_at_any_distance) {
    const Sketch sketch{.emitter = burst(1) + ", 'position': [500, 0, 7]",
                        .fields = {"'type': 'vortex', 'rotation': [90, 0, 0], 'strength': 3"}};
    EXPECT_THAT(play(sketch, 0.1).velocities.at(0), IsNear(0, 0.3, 0, 1e-5));
}

TEST_P(Fields, a_particle_at_a_centre_or_on_an_axis_is_left_alone) {
    const Sketch sketch{.emitter = burst(1), .fields = {"'type': 'radial'", "'type': 'vortex', 'position': [0, 3, 0]"}};
    EXPECT_THAT(play(sketch, 0.1).positions.at(0), IsNear(0, 0, 0, 0));
}

ON_EVERY_BACKEND(Colliders);

Sketch dropped(const std::string& plane, const std::string& emitter = "'position': [0, 2, 0]") {
    return {.emitter = burst(1) + ", " + emitter, .fields = {gravity}, .colliders = {"'type': 'plane', " + plane}};
}

TEST_P(Colliders, a_bounce_follows_the_closed_form_and_comes_to_rest) {
    const std::unique_ptr<Player> player = start(dropped("'restitution': 0.5"));
    const double impact = std::sqrt(2 * g * 2);
    const double since = 1 - impact / g;
    player->play(1);
    EXPECT_THAT(player->particles(0).positions.at(0), IsNear(0, impact / 2 * since - g * since * since / 2, 0, 1e-4));
    player->play(1.5);
    EXPECT_THAT(player->particles(0).positions.at(0), IsNear(0, 0, 0, 1e-7));
    EXPECT_THAT(player->particles(0).velocities.at(0), IsNear(0, 0, 0, 1e-7));
}

TEST_P(Colliders, an_elastic_bounce_keeps_its_energy) {
    const Particles ball = play(dropped("'restitution': 1"), 10);
    EXPECT_NEAR(ball.positions.at(0)[1] + std::pow(ball.velocities.at(0)[1], 2) / (2 * g), 2, 1e-3);
}

TEST_P(Colliders, sliding_stops_where_coulomb_says) {
    const Particles puck = play(dropped("'friction': 0.4", "'direction': [1, 0, 0], 'speed': 3"), 1.5);
    EXPECT_THAT(puck.positions.at(0), IsNear(3 * 3 / (2 * 0.4 * g), 0, 0, 1e-3));
    EXPECT_THAT(puck.velocities.at(0), IsNear(0, 0, 0, 1e-7));
}

TEST_P(Colliders, friction_holds_below_its_angle_and_not_above) {
    const auto slid = [&](int degrees) {
        return distance(play(dropped(fmt::format("'friction': 0.5, 'rotation': [0, 0, {}]", degrees), "'speed': 0"), 1)
                            .positions.at(0),
                        {});
    };
    EXPECT_LT(slid(25), 1e-4);
    EXPECT_NEAR(slid(45), g * std::sqrt(0.5) * (1 - 0.5) / 2, 0.005);
}

TEST_P(Colliders, nothing_tunnels_and_the_radius_keeps_its_distance) {
    const Sketch gun{
        .emitter = "'rate': 3000, 'direction': [1, 0, 0], 'spread': 10, 'speed': 100",
        .colliders =
            {"'type': 'plane', 'position': [2, 0, 0], 'rotation': [0, 0, 90], 'restitution': 1, 'friction': 0"},
        .system = "'radius': 0.25",
        .top = "'step': 0.0333"};
    const Particles shots = play(gun, 0.5);
    for (uint32_t i = 0; i < shots.count; ++i) {
        const double travelled = std::abs(shots.velocities[i][0]) * shots.ages[i];
        ASSERT_NEAR(shots.positions[i][0], 1.75 - std::abs(1.75 - travelled), 3e-3);
        ASSERT_NEAR(distance(shots.velocities[i], {}), 100, 1e-3);
    }
    EXPECT_NEAR(shots.count, 1498, 1);
}

TEST_P(Colliders, what_is_behind_a_plane_is_pushed_out_and_not_thrown) {
    const Particles buried = play(dropped("'restitution': 1", "'position': [1, -3, 0]"), 0.5);
    EXPECT_THAT(buried.positions.at(0), IsNear(1, 0, 0, 1e-6));
    EXPECT_THAT(buried.velocities.at(0), IsNear(0, 0, 0, 1e-6));
}

TEST_P(Colliders, drag_goes_on_slowing_a_particle_after_its_bounce) {
    for (const double k : {1.0, 30.0, 1000.0}) {
        const Sketch sketch{.emitter = burst(1) + ", 'speed': -10, 'position': [0, 0.005, 0]",
                            .fields = {fmt::format("'type': 'drag', 'strength': {}", k)},
                            .colliders = {"'type': 'plane'"}};
        EXPECT_THAT(play(sketch, 1.0 / 60).velocities.at(0), IsNear(0, 5 * std::exp(-k / 60), 0, 1e-4)) << k;
    }
}

TEST_P(Colliders, the_earliest_hit_counts_whatever_their_order) {
    const std::string floor = "'type': 'plane'";
    const std::string pit = "'type': 'plane', 'response': 'kill', 'position': [0, -0.1, 0]";
    for (const auto& colliders : {std::vector{floor, pit}, std::vector{pit, floor}}) {
        const Sketch sketch{.emitter = burst(1) + ", 'speed': -20, 'position': [0, 0.1, 0]", .colliders = colliders};
        EXPECT_THAT(play(sketch, 0.1).positions, testing::ElementsAre(IsNear(0, 0.95, 0, 1e-5)));
    }
}

TEST_P(Colliders, several_bounces_in_one_step_fold_the_path) {
    const std::string mirror = "'type': 'plane', 'restitution': 1, 'friction': 0";
    const Particles shots =
        play(Sketch{.emitter = burst(500) + ", 'position': [0, 0.5, 0], 'spread': 90, 'speed': 200",
                    .colliders = {mirror, mirror + ", 'position': [0, 1, 0], 'rotation': [180, 0, 0]"}},
             0.05);
    ASSERT_EQ(shots.count, 500U);
    for (uint32_t i = 0; i < shots.count; ++i) {
        const double unfolded = 0.5 + std::abs(shots.velocities[i][1]) * 0.05;
        ASSERT_NEAR(shots.positions[i][1], std::abs(std::remainder(unfolded, 2)), 1e-3);
    }
}

TEST_P(Colliders, a_narrow_trough_holds_a_particle_and_lets_it_slide_along) {
    const Sketch trough{.emitter = burst(1) + ", 'position': [0.1, 1, 0], 'direction': [0, 0, 1], 'speed': 1",
                        .fields = {gravity},
                        .colliders = {"'type': 'plane', 'friction': 0, 'rotation': [0, 0, 80]",
                                      "'type': 'plane', 'friction': 0, 'rotation': [0, 0, -80]"}};
    const Particles settled = play(trough, 4);
    EXPECT_THAT(settled.velocities.at(0), IsNear(0, 0, 1, 1e-3));
    EXPECT_NEAR(settled.positions.at(0)[1], 0, 1e-4);
    // It waits out the few steps that hold more hits than are followed.
    EXPECT_NEAR(settled.positions.at(0)[2], 4, 0.1);
}

TEST_P(Colliders, kill_removes_a_particle_on_the_step_of_its_hit) {
    EXPECT_EQ(play(dropped("'response': 'kill'"), 38.0 / 60).count, 1U);
    EXPECT_EQ(play(dropped("'response': 'kill'"), 39.0 / 60).count, 0U);
}

TEST_P(Colliders, stick_holds_a_particle_even_on_a_ceiling) {
    const Particles dart = play(dropped("'response': 'stick', 'position': [0, 1, 0], 'rotation': [180, 0, 0]",
                                        "'direction': [3, 4, 0], 'speed': 10"),
                                1);
    EXPECT_THAT(dart.positions.at(0), IsNear(6 * (8 - std::sqrt(64 - 2 * g)) / g, 1, 0, 1e-4));
    EXPECT_THAT(dart.velocities.at(0), IsNear(0, 0, 0, 0));
}

}  // namespace
}  // namespace rparticle::test
