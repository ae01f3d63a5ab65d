// One spring body at a time, against closed forms.
#include "physics/bodies.h"

namespace rparticle::test {
namespace {

ON_CPU_AND_VULKAN(Springs);

const std::string alone = "'solver': {'type': 'springs', 'collide': 'none'}";

/// A metre of spring that hangs from the origin, with a kilogram at its end.
std::string weight(const std::string& more) {
    return "'type': 'rope', 'points': [[0, 0, 0], [0, -1, 0]], 'segments': 1, 'mass': 2, " + more;
}

std::string parameters(std::initializer_list<const char*> names) {
    std::vector<std::string> members;
    for (const char* name : names) members.push_back(fmt::format("'{}': {{'default': 0}}", name));
    return fmt::format("'parameters': {{{}}}", fmt::join(members, ", "));
}

TEST_P(Springs, a_weight_swings_with_its_period_and_settles_at_its_stretch) {
    const Sketch sketch{.emitter = weight("'stiffness': {'param': 'k'}, 'damping': {'param': 'c'}"),
                        .fields = {gravity},
                        .system = alone + ", 'mass': {'param': 'm'}",
                        .top = parameters({"k", "c", "m"})};
    for (const auto& [k, m] : {std::pair(40.0F, 1.0F), {900.0F, 0.5F}}) {
        const auto player = start(sketch);
        set(player->instance, "k", {k});
        set(player->instance, "m", {m});
        const double stretch = m * g / k;
        std::vector<double> crossings;
        double above = stretch;
        for (int nth = 1; crossings.size() < 3 && nth < 300; ++nth) {
            player->play(step_seconds);
            const double was = std::exchange(above, player->particles(0).positions.at(1)[1] + 1 + stretch);
            if (was > 0 && above <= 0) crossings.push_back((nth - above / (above - was)) * step_seconds);
        }
        ASSERT_EQ(crossings.size(), 3U);
        EXPECT_NEAR((crossings[2] - crossings[0]) / 2 / (2 * std::numbers::pi * std::sqrt(m / k)), 1, 0.01) << k;
        set(player->instance, "c", {2 * std::sqrt(k * m)});
        player->play(1.5);
        EXPECT_NEAR((-1 - player->particles(0).positions[1][1]) / stretch, 1, 0.005) << k;
    }
}

TEST_P(Springs, a_damper_takes_off_what_its_coefficient_says) {
    const Particles after =
        play(Sketch{.emitter = weight("'stiffness': 40, 'damping': 1"), .fields = {gravity}, .system = alone}, 1);
    // It is born at the start of the first step, and begins to fall with the second.
    const double seconds = 1 - step_seconds;
    const double rate = std::sqrt(40 - 0.25);
    const double left = std::exp(-0.5 * seconds) * (std::cos(rate * seconds) + 0.5 / rate * std::sin(rate * seconds));
    EXPECT_THAT(after.positions[1], IsNear(0, -1 - g / 40 * (1 - left), 0, 3e-3));
}

TEST_P(Springs, a_rope_hangs_in_a_catenary) {
    // Three metres of it, between points that are two apart.
    const Particles rope =
        play(Sketch{.emitter = "'type': 'rope', 'points': [[-1, 0, 0], [0, -1.118034, 0], [1, 0, 0]], 'degree': 1, "
                               "'segments': 40, 'held': 'ends', 'stiffness': 1e9",
                    .fields = {gravity, air},
                    .system = alone},
             6);
    double scale = 1;
    for (int turn = 0; turn < 100; ++turn) scale = 1 / std::asinh(1.5 / scale);
    ASSERT_EQ(rope.count, 41U);
    for (size_t i = 0; i < rope.count; ++i) {
        const double x = scale * std::asinh((0.075 * static_cast<double>(i) - 1.5) / scale);
        EXPECT_THAT(rope.positions[i], IsNear(x, scale * (std::cosh(x / scale) - std::cosh(1 / scale)), 0, 0.01)) << i;
    }
}

TEST_P(Springs, no_stiffness_damping_or_mass_makes_a_body_blow_up) {
    const std::string fabric =
        ", 'stiffness': {'param': 'k'}, 'damping': {'param': 'c'}, 'mass': {'param': 'm'}, 'shear': 1, 'bend': 1, "
        "'held': 'left'";
    const std::string text =
        with_emitters({.emitter = "'type': 'sheet', 'columns': 5, 'rows': 5" + fabric,
                       .fields = {gravity},
                       .system = "'solver': {'type': 'springs', 'collide': 'none', 'substeps': 3}",
                       .top = parameters({"k", "c", "m"})},
                      {"'type': 'lattice', 'columns': 2, 'rows': 2, 'layers': 2, 'unevenness': 1" + fabric});
    for (const auto& [k, c, m] :
         {std::tuple(1e15F, 0.0F, 1.0F), {1e15F, 1e15F, 1e-6F}, {1.0F, 1e9F, 1e-3F}, {1e9F, 1e3F, 1e5F}}) {
        const auto player = start(text);
        set(player->instance, "k", {k});
        set(player->instance, "c", {c});
        set(player->instance, "m", {m});
        player->play(3);
        // No faster than after a fall of twice its length.
        EXPECT_LT(fastest(player->particles(0)), std::sqrt(2 * g * 3)) << k << " " << c << " " << m;
    }
}

TEST_P(Springs, a_spring_breaks_at_its_load_or_its_stretch_and_tells_of_it_once) {
    // The pull grows by 10 N a second, on springs that are damped enough to follow it.
    const std::string firm = "'stiffness': 1000, 'damping': 60, ";
    const Sketch sketch{
        .emitter = weight(firm + "'break_load': 15"),
        .fields =
            {"'type': 'gravity', 'acceleration': [0, {'ramp': 'rise', 'over': 'time', 'period': 4, 'scale': -40}, 0]"},
        .system = alone,
        .top = "'ramps': {'rise': {'interpolation': 'linear', 'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 1}]}}"};
    const auto player =
        start(with_children(with_emitters(sketch, {weight(firm + "'position': [1, 0, 0], 'break_stretch': 0.02"),
                                                   weight(firm + "'position': [2, 0, 0], 'break_load': 31")}),
                            "'trigger': {'system': 's', 'on': 'break', 'count': 2}"));
    player->play(3);
    const Particles sparks = player->particles(1);
    ASSERT_EQ(sparks.count, 4U);
    EXPECT_NEAR(10 * (3 - sparks.ages[0]), 15, 0.2);
    EXPECT_THAT(sparks.positions[0], IsNear(0, -0.507, 0, 5e-3));
    // The damper carries c / k of a second's growth.
    EXPECT_NEAR(10 * (3 - sparks.ages[2]), 20.6, 0.2);
    const Particles weights = player->particles(0);
    EXPECT_NEAR(weights.velocities[1][1], -5 * (9 - 2.25), 0.4);
    EXPECT_NEAR(weights.positions[5][1], -1.0294, 5e-4);
}

TEST_P(Springs, past_its_yield_point_a_spring_stays_longer) {
    // The 2 J that it is thrown with: 0.05 J are stored at 10 N, and the rest goes into stretching it at that force.
    const std::string thrown = "'stiffness': 1000, 'damping': {'param': 'c'}, 'speed': -2, " + burst(1, 0.0166) + ", ";
    const auto player =
        start(with_emitters({.emitter = weight(thrown + "'yield_load': 10"), .system = alone, .top = parameters({"c"})},
                            {weight(thrown + "'yield_load': 70")}));
    player->play(0.4);
    set(player->instance, "c", {60});
    player->play(1);
    const Particles ends = player->particles(0);
    EXPECT_NEAR(ends.positions[1][1], -1.195, 5e-3);
    EXPECT_NEAR(ends.positions[3][1], -1, 1e-4);
}

TEST_P(Springs, pins_follow_the_effect_and_a_parameter_and_let_go) {
    const auto player =
        start(Sketch{.emitter = "'type': 'sheet', 'columns': 4, 'rows': 4, 'pins': [{'at': [-0.5, 0.5, 0]}, {'at': "
                                "[0.5, 0.5, 0], 'offset': [0, 0, {'param': 'pull'}], 'release': 1}]",
                     .fields = {gravity, air},
                     .system = alone,
                     .top = parameters({"pull"})});
    const auto has_point_at = [&](double x, double y, double z) {
        return testing::Value(player->particles(0).positions, testing::Contains(IsNear(x, y, z, 1e-4)));
    };
    set(player->instance, "pull", {0.1F});
    const Playback travelling{.velocity = {2, 0, 0}};
    player->play(0.5, travelling);
    EXPECT_TRUE(has_point_at(0.5, 0.5, 0));
    EXPECT_TRUE(has_point_at(1.5, 0.5, 0.1));
    player->play(3, travelling);
    EXPECT_TRUE(has_point_at(6.5, 0.5, 0));
    // It trails from the pin that is left.
    EXPECT_LT(middle_of(player->particles(0).positions)[0], 6.5);
}

TEST_P(Springs, tethers_keep_a_slack_body_from_sagging) {
    const std::string slack = ", 'tethers': true, 'stiffness': 1";
    const Particles all = play(
        with_emitters(
            {.emitter = "'type': 'sheet', 'columns': 4, 'rows': 4, 'held': 'top'" + slack,
             .fields = {gravity, air},
             .system = alone},
            {"'type': 'rope', 'points': [[0, 0, 0], [1, 0, 0], [1, 0, 1]], 'degree': 1, 'segments': 10, 'scale': 2" +
             slack}),
        6);
    EXPECT_NEAR(range_of(std::span(all.positions).first(25), 1).first, -0.5, 1e-3);
    EXPECT_THAT(all.positions.back(), IsNear(0, -4, 0, 0.02));
}

TEST_P(Springs, fields_move_a_loose_body_as_they_move_particles) {
    const std::vector<std::string> fields = {gravity, "'type': 'drag', 'strength': 1, 'wind': [3, 0, 1]"};
    const auto player = start(with_emitters({.emitter = burst(1), .fields = fields, .system = alone},
                                            {"'type': 'sheet', 'columns': 3, 'rows': 3, 'sail': 0"}));
    player->play(1 + step_seconds);
    const Particles all = player->particles(0);
    const double lag = std::exp(-1.0);
    EXPECT_THAT(middle_of(std::span(all.positions).subspan(1)), IsNear(3 * lag, -g * lag, lag, 5e-3));
    EXPECT_THAT(all.velocities[0], IsNear(3 * (1 - lag), -g * (1 - lag), 1 - lag, 0.07));
}

TEST_P(Springs, a_body_is_born_and_dies_whole) {
    const Sketch sketch{
        .emitter = "'type': 'sheet', 'columns': 6, 'rows': 9, 'bursts': [], 'rate': 20, 'speed': 5",
        .colliders = {"'type': 'plane', 'position': [0, 1, 0], 'rotation': [180, 0, 0], 'response': 'kill'"},
        .system = alone + ", 'lifetime': {'min': 0.1, 'max': 0.4}, 'capacity': 250"};
    const auto player = start(sketch);
    std::set<uint32_t> counts;
    for (int turn = 0; turn < 30; ++turn) {
        player->play(0.05);
        const Particles points = player->particles(0);
        counts.insert(points.count);
        // What the ceiling has killed no longer holds the rest back, and none of them gets through.
        ASSERT_TRUE(points.count == 0 || range_of(points.positions, 1).second < 1.001);
    }
    EXPECT_THAT(counts, testing::IsSubsetOf({0U, 70U, 140U, 210U}));
    EXPECT_THAT(counts, testing::IsSupersetOf({140U, 210U}));
}

}  // namespace
}  // namespace rparticle::test
