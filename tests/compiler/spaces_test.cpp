// Anchors, local space and the scale of an instance.
#include <algorithm>
#include <cmath>

#include "support/playing.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;

constexpr double g = 9.81;
const rp_transform turned_and_doubled{{100, 0, 0}, {0, 0, 1, 1}, 2};

ON_EVERY_BACKEND(Spaces);

TEST_P(Spaces, an_anchor_follows_the_effect_until_the_game_sets_it) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = "'anchor': 'hand', 'rate': 60, 'speed': 1",
                     .top = "'anchors': {'hand': {'position': [0, 1, 0], 'rotation': [90, 90, 0]}}"});
    host->check(rp_instance_teleport(host->context(), player->instance, &turned_and_doubled));
    advance(1.0 / 60);
    EXPECT_THAT(player->particles(0).positions, ElementsAre(IsNear(98, 2.0 / 120, 0, 1e-4)));

    const rp_transform here{{5, 0, 0}};
    const rp_transform there{{5, 0, 3}};
    host->check(rp_instance_move_anchor(host->context(), player->instance, "hand", &here));
    host->check(rp_instance_move_anchor(host->context(), player->instance, "hand", &there));
    advance(0.5);
    host->check(rp_instance_teleport_anchor(host->context(), player->instance, "hand", &here));
    advance(1.0 / 60);
    const Particles trail = player->particles(0);
    ASSERT_EQ(trail.count, 32U);
    for (uint32_t i = 1; i < 32; ++i)
        EXPECT_THAT(trail.positions[i], IsNear(5, trail.ages[i], i < 31 ? 0.1 * i - 0.05 : 0, 1e-4));
    EXPECT_EQ(rp_instance_move_anchor(host->context(), player->instance, "foot", &here), RP_ERROR_NOT_FOUND);
}

TEST_P(Spaces, local_particles_move_turn_and_scale_with_the_effect) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = burst(1) + ", 'speed': 3", .system = "'space': 'local'"});
    player->play(1, {.velocity = {0, 0, 50}});
    EXPECT_THAT(player->particles(0).positions, ElementsAre(IsNear(0, 3, 50, 1e-4)));
    EXPECT_THAT(player->particles(0).velocities, ElementsAre(IsNear(0, 3, 50, 1e-3)));
    host->check(rp_instance_teleport(host->context(), player->instance, &turned_and_doubled));
    advance(1);
    EXPECT_THAT(player->particles(0).positions, ElementsAre(IsNear(88, 0, 0, 1e-4)));
    EXPECT_THAT(player->particles(0).velocities, ElementsAre(IsNear(-6, 0, 0, 1e-4)));
}

TEST_P(Spaces, local_particles_feel_the_gravity_and_the_floor_of_the_world) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = burst(1),
                     .fields = {gravity},
                     .colliders = {"'type': 'plane', 'anchor': 'world', 'position': [0, -3, 0], 'restitution': 0"},
                     .system = "'space': 'local', 'radius': 0.25"});
    host->check(rp_instance_teleport(host->context(), player->instance, &turned_and_doubled));
    advance(0.5);
    EXPECT_THAT(player->particles(0).positions, ElementsAre(IsNear(100, -g / 8, 0, 1e-4)));
    advance(1);
    EXPECT_THAT(player->particles(0).positions, ElementsAre(IsNear(100, -2.5, 0, 1e-4)));
}

TEST_P(Spaces, a_scaled_instance_is_the_same_effect_at_another_size) {
    save("cube.obj", cube_file());
    const Sketch busy{.emitter = "'type': 'sphere', 'radius': 0.3, 'spread': 90, 'speed': 4, " + burst(200),
                      .fields = {"'type': 'turbulence', 'strength': 3", "'type': 'attractor'",
                                 "'type': 'orbit', 'radial': 0.2, 'max_distance': 2, 'falloff': 'linear'",
                                 "'type': 'speed_limit', 'speed': 3.5", "'type': 'wiggle'"},
                      .colliders = {"'type': 'mesh', 'file': 'cube.obj'"},
                      .system = "'radius': 0.1, 'lifetime': 0.4"};
    const std::string effect =
        with_children(busy, "'speed': 1, 'inherit': 0.5, 'trigger': {'system': 's', 'on': 'death'}");
    const std::unique_ptr<Player> doubled = start(effect);
    host->check(rp_instance_teleport(host->context(), doubled->instance, &turned_and_doubled));
    advance(0.6);
    const std::vector<Vector> large = doubled->particles(1).positions;
    const std::vector<Vector> small = play_children(effect, 0.6).positions;
    ASSERT_EQ(large.size(), 200U);
    int alike = 0;
    for (size_t i = 0; i < large.size(); ++i)
        alike += distance(large[i], {100 - 2 * small.at(i)[1], 2 * small[i][0], 2 * small[i][2]}) < 0.01 ? 1 : 0;
    // Far from its origin the skin of a collider is thicker, which can put a hit in another step.
    EXPECT_GE(alike, 190);
}

TEST(Anchors, one_that_is_not_declared_gets_a_warning) {
    EXPECT_THAT(diagnostics_of(Sketch{.emitter = "'anchor': 'wrold'"}),
                testing::ContainsRegex("warning: .*did you mean \"world\""));
    EXPECT_EQ(diagnostics_of(Sketch{.emitter = "'anchor': 'World'"}), "");
}

}  // namespace
}  // namespace rparticle::test
