// Rigid pieces, against closed forms.
#include "physics/bodies.h"

namespace rparticle::test {
namespace {

using testing::Each;

ON_CPU_AND_VULKAN(Pieces);

const std::string floor = "'type': 'plane', 'friction': 0.6, 'restitution': 0";

std::string solver(const std::string& type, const std::string& more = "") {
    return fmt::format("'lifetime': 100, 'solver': {{'type': '{}'{}}}", type, more);
}

std::string piece(const std::string& shape, const std::string& more) {
    return fmt::format("'type': 'rig', 'pieces': [{{'shape': '{}', 'size': [0.5, {}, 0.5], 'mass': 1}}], {}", shape,
                       shape == "capsule" ? 1 : 0.5, more);
}

TEST_P(Pieces, a_box_holds_on_a_slope_below_its_angle_of_friction_and_slides_above_it) {
    for (const char* type : {"debris", "rigid"}) {
        const std::string slope = "'rotation': [0, 0, {'param': 'slope'}]";
        const Sketch sketch{
            .emitter = "'type': 'grid', 'columns': 1, 'rows': 1, 'cell': 0.5, " + burst(1) + ", " + slope,
            .fields = {gravity},
            .colliders = {fmt::format("{}, {}", floor, slope)},
            .system = solver(type, ", 'friction': 0.6") + ", 'size': 0.5, 'orientation': [0, 0, {'param': 'slope'}]",
            .top = "'parameters': {'slope': {'default': 0}}"};
        for (const double past : {-1.0, 1.0, 9.0}) {
            const double angle = std::atan(0.6) + past * degree;
            const auto player = start(sketch);
            set(player->instance, "slope", {static_cast<float>(angle / degree)});
            player->play(1);
            const Particles early = player->particles(0);
            player->play(1);
            const Particles late = player->particles(0);
            const double gain = std::max(g * (std::sin(angle) - 0.6 * std::cos(angle)), 0.0);
            EXPECT_NEAR(distance(late.velocities[0], early.velocities[0]), gain, 0.02 * gain) << type << " " << past;
            const double off = distance(late.positions[0], {});
            EXPECT_THAT(off,
                        past < 0 ? testing::Matcher<double>(testing::DoubleNear(0.25, 2e-3)) : testing::Gt(1.8 * gain))
                << type << " " << past;
        }
    }
}

TEST_P(Pieces, a_ball_and_a_capsule_roll_as_their_inertia_says) {
    const std::string text = with_emitters({.emitter = piece("sphere", "'position': [0, 0.25, 0]"),
                                            .fields = {"'type': 'gravity', 'acceleration': [2, -10, 0]"},
                                            .colliders = {floor},
                                            .system = solver("debris", ", 'spin_damping': 0")},
                                           {piece("capsule", "'position': [0, 0.25, 3], 'rotation': [90, 0, 0]")});
    const Particles rolled = play(text, 2 + step_seconds);
    EXPECT_THAT(rolled.velocities[0], IsNear(4 / 1.4, 0, 0, 0.02));
    // A cylinder that has three fifths of the mass, and a ball with the rest.
    EXPECT_THAT(rolled.velocities[1], IsNear(4 / (1 + 0.6 * 0.5 + 0.4 * 0.4), 0, 0, 0.02));
}

TEST_P(Pieces, a_bounce_gives_back_the_restitution_and_tells_where_it_was) {
    const Sketch ball{.emitter = piece("sphere", "'position': [1, 1, 0], 'speed': -5"),
                      .colliders = {"'type': 'plane', 'restitution': 0.9"},
                      .system = solver("debris", ", 'restitution': 0.4")};
    const auto player = start(with_children(ball, "'trigger': {'system': 's', 'on': 'collision', 'min_speed': 4.9}"));
    player->play(0.5);
    EXPECT_THAT(player->particles(0).velocities[0], IsNear(0, 3, 0, 0.02));
    EXPECT_THAT(player->particles(1).positions, testing::ElementsAre(IsNear(1, 0, 0, 0.06)));
}

TEST_P(Pieces, every_pair_of_shapes_keeps_its_momentum_and_balls_bounce_as_in_the_book) {
    const std::array shapes = {"sphere", "box", "capsule"};
    std::string thrown;
    std::string struck;
    for (size_t i = 0; i < 9; ++i) {
        const auto one = [&](const char* shape, double mass, double y, const char* rotation) {
            return fmt::format(
                "{}{{'shape': '{}', 'size': [0.5, 0.8, 0.6], 'mass': {}, 'position': [{}, {}, 0], 'rotation': {}}}",
                i == 0 ? "" : ", ", shape, mass, 10.0 * static_cast<double>(i) + (i == 0 ? 0 : 0.05 * y), y, rotation);
        };
        thrown += one(shapes[i / 3], 3, 0, "[0, 0, 0]");
        struck += one(shapes[i % 3], 1, 1.5, "[20, 30, 70]");
    }
    const Particles after = play(with_emitters({.emitter = "'type': 'rig', 'speed': 4, 'pieces': [" + thrown + "]",
                                                .system = solver("rigid", ", 'restitution': 0.5")},
                                               {"'type': 'rig', 'pieces': [" + struck + "]"}),
                                 1);
    for (size_t i = 0; i < 9; ++i) {
        const Vector& heavy = after.velocities.at(i);
        const Vector& light = after.velocities.at(9 + i);
        EXPECT_THAT((Vector{3 * heavy[0] + light[0], 3 * heavy[1] + light[1], 3 * heavy[2] + light[2]}),
                    IsNear(0, 12, 0, 0.01))
            << i;
        EXPECT_GT(light[1], 1.5) << i;
        EXPECT_LT(3 * std::pow(distance(heavy, {}), 2) + std::pow(distance(light, {}), 2), 3 * 16) << i;
    }
    EXPECT_THAT(after.velocities[9], IsNear(0, 1.5 * 3, 0, 0.05));
}

TEST_P(Pieces, ten_boxes_stand_for_a_minute_asleep_and_fall_when_a_ball_wakes_them) {
    const auto player = start(
        with_emitters({.emitter = "'type': 'grid', 'columns': 1, 'rows': 10, 'cell': 1, 'stagger': 0.04, " + burst(10),
                       .fields = {gravity},
                       .colliders = {floor},
                       .system = solver("rigid", ", 'sleep_speed': {'param': 'sleep'}") + ", 'size': 1",
                       .top = "'parameters': {'sleep': {'default': 0}}"},
                      {"'type': 'rig', 'pieces': [{'shape': 'sphere', 'mass': 20}], 'position': [-3, 3.6, 0], "
                       "'rotation': [0, 0, -90], 'speed': 15, 'bursts': [{'time': 62, 'count': 1}]"}));
    // They are kept awake, so that it is not sleep that holds them up.
    player->play(60);
    const Particles stood = player->particles(0);
    ASSERT_EQ(stood.count, 10U);
    for (size_t i = 0; i < 10; ++i)
        EXPECT_THAT(stood.positions[i], IsNear(0, 0.5 + static_cast<double>(i), 0, 0.06)) << i;
    set(player->instance, "sleep", {0.03F});
    player->play(1);
    const Particles asleep = player->particles(0);
    EXPECT_EQ(fastest(asleep), 0);
    player->play(0.5);
    EXPECT_EQ(player->particles(0).positions, asleep.positions);
    player->play(4);
    EXPECT_LT(player->particles(0).positions[9][1], 4);
}

TEST_P(Pieces, a_heap_of_all_shapes_comes_to_rest_in_a_box_with_none_inside_another) {
    const std::string dropped =
        "'bursts': [{'count': 1, 'times': 12, 'interval': 0.25}], 'tumble': [{'min': -200, 'max': 200}, 0, 100], ";
    const Particles heap =
        play(with_emitters({.emitter = piece("box", dropped + "'position': [0.4, 3, 0.4], 'speed': -3"),
                            .fields = {gravity},
                            .colliders = {"'type': 'box', 'size': [2, 8, 2], 'position': [0, 4, 0], 'side': 'inside'"},
                            .system = solver("rigid", ", 'spin_damping': 1")},
                           {piece("sphere", dropped + "'position': [-0.4, 3, 0.3], 'speed': -3"),
                            piece("capsule", dropped + "'position': [0, 4.5, -0.4], 'speed': -4")}),
             6);
    ASSERT_EQ(heap.count, 36U);
    EXPECT_LT(fastest(heap), 0.1);
    for (size_t i = 0; i < heap.count; ++i) {
        const Vector& at = heap.positions[i];
        EXPECT_THAT((std::array{std::abs(at[0]), std::abs(at[2]), 1 - at[1]}), Each(testing::Lt(0.76)));
        for (size_t k = 0; k < i; ++k) ASSERT_GT(distance(at, heap.positions[k]), 0.48);
    }
}

TEST_P(Pieces, debris_rests_on_every_kind_of_collider_and_not_on_other_debris) {
    save("cube.obj", cube_file());
    save("level.tga", image_file(2, 2, std::vector<uint8_t>(16, 255)));
    const Particles boxes = play(
        Sketch{
            .emitter =
                "'type': 'grid', 'columns': 5, 'rows': 2, 'cell': [5, 1, 1], 'position': [10, 1, 0], 'speed': -30, " +
                burst(10),
            .fields = {gravity},
            .colliders =
                {"'type': 'sphere', 'radius': 2, 'position': [0, -2, 0]",
                 "'type': 'box', 'size': 2, 'position': [5, -1, 0]",
                 "'type': 'capsule', 'radius': 1.5, 'height': 4, 'rotation': [90, 0, 0], 'position': [10, -1.5, 0]",
                 "'type': 'mesh', 'file': 'cube.obj', 'position': [15, -1, 0]",
                 "'type': 'heightfield', 'image': 'level.tga', 'size': [2, 1, 2], 'position': [20, -1, 0]"},
            .system = solver("debris", ", 'restitution': 0") + ", 'size': [0.4, 0.2, 0.4]"},
        2);
    ASSERT_EQ(boxes.count, 10U);
    for (size_t i = 0; i < 10; ++i) {
        EXPECT_NEAR(boxes.positions[i][1], 0.1, 0.02) << i;
        EXPECT_THAT(boxes.positions[i], IsNear(5.0 * static_cast<double>(i % 5), 0.1, 0, 0.3)) << i;
    }
}

}  // namespace
}  // namespace rparticle::test
