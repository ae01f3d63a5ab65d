// Joints, their limits and their breaking, and chains that reach.
#include "physics/bodies.h"

namespace rparticle::test {
namespace {

ON_CPU_AND_VULKAN(Joints);

/// A rod of 1 m and 2 kg that reaches along +X from a pinned ball, to which this joint holds it.
std::string arm(double z, const std::string& joint) {
    return fmt::format(
        "'type': 'rig', 'position': [0, 0, {}], 'pieces': [{{'name': 'post', 'shape': 'sphere', 'size': 0.01, "
        "'pinned': true}}, "
        "{{'name': 'rod', 'size': [1, 0.04, 0.04], 'position': [0.5, 0, 0], 'mass': 2}}], 'joints': [{{'piece': 'rod', "
        "'to': 'post', {}}}]",
        z, joint);
}

const std::string hinge = "'kind': 'hinge', 'axis': [0, 0, 1]";

double angle_of(const Vector& rod) {
    return std::atan2(rod[1], rod[0]) / degree;
}

TEST_P(Joints, a_hinge_keeps_its_axis_and_its_limits_and_the_other_kinds_theirs) {
    const auto player =
        start(with_emitters({.emitter = arm(0, hinge + ", 'min_angle': -40, 'max_angle': 25"),
                             .fields = {"'type': 'gravity', 'acceleration': [0, {'param': 'up'}, 4]"},
                             .top = "'parameters': {'up': {'default': -10}}"},
                            {arm(3, "'kind': 'ball', 'axis': [1, 0, 0], 'swing': 30"), arm(6, "'kind': 'fixed'")}));
    for (const auto& [up, limit] : {std::pair(-10.0F, -40), {30.0F, 25}}) {
        set(player->instance, "up", {up});
        Particles now;
        for (int turn = 0; turn < 40; ++turn) {
            player->play(2 * step_seconds);
            now = player->particles(0);
            ASSERT_THAT(angle_of(now.positions[1]), testing::AllOf(testing::Gt(-41), testing::Lt(26)));
            ASSERT_NEAR(distance(now.positions[1], {}), 0.5, 3e-3);
            ASSERT_NEAR(now.positions[1][2], 0, 5e-3);
            ASSERT_LT(std::acos(now.positions[3][0] / distance(now.positions[3], {0, 0, 3})) / degree, 31);
            ASSERT_THAT(now.positions[5], IsNear(0.5, 0, 6, 0.01));
        }
        EXPECT_NEAR(angle_of(now.positions[1]), limit, 1);
        EXPECT_NEAR(now.positions[3][0], 0.5 * std::cos(30 * degree), 5e-3);
    }
}

TEST_P(Joints, a_rod_swings_down_with_the_energy_of_its_fall_unless_friction_holds_it) {
    const auto player =
        start(with_emitters({.emitter = arm(0, hinge),
                             .fields = {gravity},
                             .system = "'solver': {'type': 'debris', 'substeps': 8, 'spin_damping': 0}"},
                            {arm(3, hinge + ", 'friction': 10.5"), arm(6, hinge + ", 'friction': 9")}));
    double most = 0;
    for (int turn = 0; turn < 40; ++turn) {
        player->play(step_seconds);
        most = std::max(most, distance(player->particles(0).velocities[1], {}));
    }
    EXPECT_NEAR(most / (0.5 * std::sqrt(3 * g)), 1, 0.02);
    // Its weight has a torque of 9.81 N m.
    EXPECT_GT(angle_of(player->particles(0).positions[3]), -2);
    EXPECT_LT(angle_of(player->particles(0).positions[5]), -8);
}

TEST_P(Joints, a_joint_breaks_at_its_load_or_its_torque_and_a_users_handler_hears_of_that_and_of_the_landing) {
    save("witness.glsl", json(R"(/* rparticle fragment 1
{'kind': 'handler', 'attributes': {'seen': {'type': 'vec3'}}}
*/
void broke(Self self, inout Particle p, inout Step step) {
    p.seen.xy = vec2(p.age, step.breakage.load);
}
void collided(Self self, inout Particle p, inout Step step) {
    p.seen.z = max(p.seen.z, float(step.impact.collider == NO_COLLIDER) + 1.0);
}
void stepped(Self self, inout Particle p, inout Step step) {
    if (p.age > 3.99) p.velocity = p.seen;
})"));
    // Gravity grows by 5 m/s² each second.
    const Particles rods = play(
        with_emitters({.emitter = arm(0, "'kind': 'fixed', 'break_load': 15"),
                       .fields = {"'type': 'gravity', 'acceleration': [0, {'ramp': 'rise', 'over': 'time', 'period': "
                                  "4, 'scale': -20}, 0]"},
                       .colliders = {"'type': 'plane', 'position': [0, -2, 0]"},
                       .system = "'handlers': ['witness']",
                       .top = "'handlers': {'witness': {'type': 'witness'}}, "
                              "'ramps': {'rise': {'interpolation': 'linear', 'keys': [{'t': 0, 'value': 0}, {'t': 1, "
                              "'value': 1}]}}"},
                      {arm(3, "'kind': 'fixed', 'break_torque': 12"), arm(6, "'kind': 'fixed', 'break_load': 41"),
                       "'type': 'rig', 'pieces': [{'size': [2, 0.5, 2], 'pinned': true}], 'position': [0.5, -1, 3]"}),
        4);
    EXPECT_NEAR(rods.velocities[1][0], 1.5, 0.04);
    EXPECT_NEAR(rods.velocities[1][1], 15, 0.3);
    EXPECT_EQ(rods.velocities[1][2], 1);
    EXPECT_NEAR(rods.velocities[3][0], 2.4, 0.05);
    EXPECT_EQ(rods.velocities[3][2], 2);
    EXPECT_THAT(rods.velocities[5], IsNear(0, 0, 0, 0));
}

TEST_P(Joints, a_ragdoll_falls_down_in_one_piece_and_lies_still) {
    const auto player = start(Sketch{.emitter = "'type': 'ragdoll', 'position': [0, 1, 0], 'tumble': [120, 50, 70]",
                                     .fields = {gravity},
                                     .colliders = {"'type': 'plane', 'friction': 0.6"}});
    player->play(6);
    const Particles doll = player->particles(0);
    ASSERT_EQ(doll.count, 12U);
    EXPECT_THAT(range_of(doll.positions, 1), testing::Pair(testing::Gt(0.035), testing::Lt(0.4)));
    EXPECT_LT(fastest(doll), 0.05);
    for (const Vector& part : doll.positions) EXPECT_LT(distance(part, doll.positions[0]), 1);
}

TEST_P(Joints, a_chain_in_an_immediate_instance_has_its_tip_at_the_target_after_one_step) {
    const rp_asset asset = load_effect(
        *host,
        Sketch{.emitter =
                   "'type': 'chain', 'links': 5, 'span': 2, 'target': {'param': 'hand'}, 'reach': {'param': 'reach'}",
               .fields = {gravity, air},
               .top = "'parameters': {'hand': {'type': 'position', 'default': [0, 2, 0]}, 'reach': {'default': 1}}"});
    Player player(*host, asset, GetParam().kind, 0);
    player.play(step_seconds);
    // The middles of the links give the joints one after another, from the root.
    const auto tip = [&] {
        Vector joint{};
        const Particles links = player.particles(0);
        for (const Vector& middle : std::span(links.positions).subspan(1)) {
            EXPECT_NEAR(distance(middle, joint), 0.2, 5e-3);
            for (size_t axis = 0; axis < 3; ++axis) joint[axis] = 2 * middle[axis] - joint[axis];
        }
        return joint;
    };
    for (const Vector& hand : {Vector{1, 1, 0.5F}, {-0.3F, -0.2F, 0.1F}, {0, 3, 4}}) {
        set(player.instance, "hand", {hand.begin(), hand.end()});
        player.play(step_seconds);
        const double share = std::min(2 / distance(hand, {}), 1.0);
        EXPECT_THAT(tip(), IsNear(share * hand[0], share * hand[1], share * hand[2], 2e-3));
    }
    player.play(step_seconds);
    set(player.instance, "reach", {0});
    player.play(5);
    EXPECT_THAT(player.particles(0).positions[5], IsNear(0, -1.8, 0, 0.05));
}

}  // namespace
}  // namespace rparticle::test
