// The shapes of ramps, and parameters of every type.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/playing.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;

class Ramps : public BackendTest {
protected:
    /// Looks the ramp up at each t, when it is folded into the shader, when it is too long for that, and in a preview.
    void expect(const std::string& ramp, const std::vector<std::pair<float, Vector>>& truths) const {
        std::string far_keys;
        for (int i = 0; i < 9; ++i) far_keys += fmt::format("{{'t': -9, 'value': [{}, 0, 0]}}, ", i);
        for (int form = 0; form < 3; ++form) {
            const std::string keys = form == 1 ? replaced(ramp, "'keys': [", "'keys': [" + far_keys) : ramp;
            const Sketch sketch{.emitter = burst(1) + ", 'position': {'ramp': 'r', 'over': {'param': 't'}}",
                                .top = "'parameters': {'t': {}}, 'ramps': {'r': {" + keys + "}}"};
            const std::unique_ptr<Player> player = start(sketch, 0, form == 2);
            for (const auto& [t, value] : truths) {
                host->check(rp_instance_reset(host->context(), player->instance));
                set(player->instance, "t", {t});
                player->play(1.0 / 60);
                EXPECT_THAT(player->particles(0).positions, ElementsAre(IsNear(value[0], value[1], value[2], 1e-5)))
                    << "form " << form << " at " << t;
            }
        }
    }
};

INSTANTIATE_TEST_SUITE_P(, Ramps, testing::ValuesIn(all_backends()), testing::PrintToStringParamName());

TEST_P(Ramps, each_key_says_how_to_get_to_the_next) {
    expect(
        "'keys': [{'t': 0, 'value': [1, 0, 0], 'interpolation': 'step'}, {'t': 1, 'value': [2, 0, 8], 'interpolation': "
        "'eased'}, {'t': 3, 'value': [34, 0, 8]}, {'t': 4, 'value': [30, 4, 8]}]",
        {{0.999, {1, 0, 0}}, {1, {2, 0, 8}}, {1.5, {7, 0, 8}}, {2, {18, 0, 8}}, {3.25, {33, 1, 8}}, {9, {30, 4, 8}}});
}

TEST_P(Ramps, tangents_give_back_a_cubic) {
    // t³, t² and t.
    expect("'keys': [{'t': 0, 'value': [0, 0, 0], 'out': [0, 0, 1]}, {'t': 2, 'value': [8, 4, 2], 'in': [12, 4, 1]}]",
           {{0.5, {0.125, 0.25, 0.5}}, {1.5, {3.375, 2.25, 1.5}}, {3, {8, 4, 2}}});
}

TEST_P(Ramps, automatic_tangents_are_level_at_a_peak_and_keep_a_line_straight) {
    expect(
        "'interpolation': 'tangent', 'keys': [{'t': 0, 'value': [0, 0, 0], 'out': [0, 1, 0]}, {'t': 1, 'value': [4, 1, "
        "0]}, {'t': 3, 'value': [0, 3, 0]}]",
        {{0.25, {0.625, 0.25, 0}}, {1, {4, 1, 0}}, {2, {2.5, 2, 0}}});
}

TEST_P(Ramps, a_draw_picks_a_curve_between_two_and_keeps_to_it) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = burst(4000),
                     .fields = {"'type': 'orbit', 'axial': {'min': {'ramp': 'low', 'over': 'life'}, 'max': {'ramp': "
                                "'high', 'over': 'life'}}"},
                     .system = "'lifetime': 1",
                     .top = "'ramps': {'low': {'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 4}]}, 'high': {'keys': "
                            "[{'t': 0, 'value': 8}, {'t': 1, 'value': 20}]}}"});
    player->play(0.25);
    const std::vector<Vector> early = player->particles(0).velocities;
    player->play(0.5);
    const std::vector<Vector> late = player->particles(0).velocities;
    EXPECT_NEAR(mean(early, [](Vector v) { return v[1] < 3.5; }), 0.25, 0.03);
    for (size_t i = 0; i < early.size(); ++i) ASSERT_NEAR((late[i][1] - 3) / 14, (early[i][1] - 1) / 10, 1e-4);
}

TEST_P(Ramps, parameters_of_every_type_drive_any_number) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = "'bursts': [{'count': {'param': 'many', 'scale': {'param': 'on'}}}], 'delay': "
                                "{'param': 'wait'}, 'position': {'param': 'at'}, 'direction': {'param': 'aim'}, "
                                "'speed': {'ramp': 'r', 'period': {'param': 'wait', 'scale': 4}}",
                     .system = "'color': {'param': 'hue', 'sample': 'birth'}",
                     .top = "'ramps': {'r': {'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 20}]}}, 'parameters': "
                            "{'many': {'type': 'int', 'max': 9}, 'on': {'type': 'bool'}, 'wait': {'max': 1}, 'at': "
                            "{'type': 'position'}, 'aim': {'type': 'direction'}, 'hue': {'type': 'color'}}"});
    set(player->instance, "many", {0.7});
    set(player->instance, "on", {5});
    set(player->instance, "wait", {0.5});
    set(player->instance, "at", {1, 2, 3});
    set(player->instance, "aim", {0, 30, 40});
    set(player->instance, "hue", {8, 0.5, 0, 1});
    player->play(1.5);
    EXPECT_THAT(player->particles(0).positions, ElementsAre(IsNear(1, 5, 7, 1e-4)));
    EXPECT_THAT(read(*player, 0, "color", 4), ElementsAre(8, 0.5, 0, 1));
}

TEST(RampBounds, a_capacity_allows_for_tangents_that_overshoot) {
    const Sketch sketch{
        .emitter = "'rate': {'ramp': 'r', 'period': 1}",
        .system = "'lifetime': 1",
        .top = "'ramps': {'r': {'keys': [{'t': 0, 'value': 0, 'out': 600}, {'t': 1, 'value': 0, 'in': -600}]}}"};
    // The area under it is 100.
    EXPECT_NEAR(build(sketch).asset.systems[0]->capacity, 160, 60);
}

}  // namespace
}  // namespace rparticle::test
