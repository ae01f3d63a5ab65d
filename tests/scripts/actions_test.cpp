// What a script's actions do.
#include "scripts/scripted.h"

namespace rparticle::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

WITH_A_SCRIPT(Actions);

std::string act(const std::string& type, const std::string& more = "") {
    return fmt::format("{{'type': '{}', '{}': '{}'{}}}", type,
                       type == "create" || type == "destroy" ? "subeffect" : "emitter",
                       type == "create" || type == "destroy" ? "child" : "e", more);
}

/// States that each last half a second, but for the last.
std::string in_turn(const std::vector<std::string>& actions) {
    std::string states;
    for (size_t i = 0; i < actions.size(); ++i)
        states += (i == 0 ? "" : ", ") +
                  state(std::to_string(i), actions[i], i + 1 < actions.size() ? after(0.5, std::to_string(i + 1)) : "");
    return states;
}

TEST_P(Actions, an_emitter_that_is_started_counts_its_times_from_then) {
    const rp_instance instance = start(scripted(in_turn({"", act("start"), act("stop"), act("start")}),
                                                {.emitter = "'delay': 0.1, 'duration': 0.2, 'rate': 10, 'bursts': "
                                                            "[{'time': 0.02}], 'speed': {'ramp': 'rise', 'period': 1}",
                                                 .top = rise}));
    advance(2);
    const Particles born = particles(instance);
    EXPECT_THAT(born.ages, Pointwise(FloatNear(1e-4), {1.38, 1.35, 1.25, 0.38, 0.35, 0.25}));
    for (size_t i = 0; i < born.count; ++i)
        EXPECT_NEAR(born.velocities[i][1], (std::array{0.12, 0.15, 0.25}.at(i % 3)), 1e-4);
}

TEST_P(Actions, one_that_is_only_stopped_runs_until_then_and_can_still_burst) {
    const rp_instance instance =
        start(scripted(in_turn({"", act("stop"), act("burst", ", 'count': 7") + ", " + act("burst", ", 'count': 1")}),
                       {.emitter = "'type': 'disc', 'rim': true, 'placement': 'even', 'rate': 20"}));
    advance(1.5);
    const Particles born = particles(instance);
    ASSERT_EQ(born.count, 10 + 8);
    EXPECT_THAT(std::span(born.ages).subspan(10), Each(FloatNear(0.5, 1e-4)));
    EXPECT_NEAR(mean(std::span(born.positions).subspan(10), [](Vector at) { return at[0]; }), 0, 1e-4)
        << "they are evenly spaced";
}

TEST_P(Actions, a_stopped_emitter_passes_over_its_triggers) {
    const std::string parents =
        scripted(in_turn({"", "{'type': 'stop', 'emitter': 'child'}"}), {.emitter = "'rate': 20"});
    const rp_instance instance =
        start(with_children(parents, "'trigger': {'system': 's', 'on': 'birth'}", "'lifetime': 5"));
    advance(1);
    EXPECT_EQ(particles(instance).count, 20);
    EXPECT_EQ(particles(instance, 1).count, 10);
}

TEST_P(Actions, parameters_ease_as_their_curves_say_and_the_last_action_wins) {
    const auto ease = [](const char* name, const char* how) {
        return fmt::format("{{'type': 'set', 'parameter': '{}', 'to': 3, 'seconds': 1, 'easing': '{}'}}, ", name, how);
    };
    const rp_instance instance = start(scripted(
        in_turn(
            {ease("a", "linear") + ease("b", "smooth") + ease("c", "ease_in") + ease("d", "ease_out") +
                 "{'type': 'set_color', 'parameter': 'tint', 'to': [0, 2, 4, 0], 'seconds': 1, 'easing': 'linear'}, "
                 "{'type': 'set_vector', 'parameter': 'aim', 'to': [1, 2, 3]}",
             "{'type': 'set', 'parameter': 'a', 'to': -1}"}),
        {.top = "'parameters': {'a': {'default': 1}, 'b': {}, 'c': {}, 'd': {'max': 2}, 'tint': {'type': 'color'}, "
                "'aim': {'type': 'position'}}"}));
    const auto all = [&] {
        return std::array{parameter(instance, "a")[0], parameter(instance, "b")[0], parameter(instance, "c")[0],
                          parameter(instance, "d")[0]};
    };
    // The step that starts at 0.25 s.
    advance(16 * step);
    EXPECT_THAT(all(), Pointwise(FloatNear(1e-5), {1.5, 3 * 0.15625, 3 * 0.0625, 3 * 0.4375}));
    EXPECT_THAT(parameter(instance, "tint", 4), Pointwise(FloatNear(1e-5), {0.75, 1.25, 1.75, 0.75}));
    EXPECT_THAT(parameter(instance, "aim", 3), ElementsAre(1, 2, 3));
    advance(1);
    EXPECT_THAT(all(), ElementsAre(-1, 3, 3, 2));
    const float given = 7;
    check(rp_instance_set_parameter(context(), instance, "b", &given, 1));
    advance(0.1);
    EXPECT_THAT(parameter(instance, "b"), ElementsAre(7));
}

/// The child streams for as long as it plays, has one particle that lives with it, and an outro.
std::string with_child(const std::string& states) {
    save("child.rparticle", json(R"({'rparticle': 1,
      'emitters': {'stream': {'type': 'omni', 'rate': 20}, 'once': {'type': 'omni', 'bursts': [{}]},
                   'last': {'type': 'omni', 'outro': true, 'bursts': [{'count': 3, 'time': 0.1}]}},
      'systems': {'drops': {'emitters': ['stream'], 'lifetime': 9}, 'core': {'emitters': ['once'], 'lifetime': 'effect'},
                  'puff': {'emitters': ['last'], 'lifetime': 9}}})"));
    return scripted(states, {.top = "'subeffects': {'child': {'file': 'child.rparticle'}}"});
}

TEST_P(Actions, a_subeffect_is_there_from_its_creation_to_its_destruction) {
    const rp_instance instance = start(with_child(in_turn(
        {"", act("create"), act("create"), act("destroy"), act("create"), act("destroy", ", 'particles': 'vanish'")})));
    for (const std::array<uint32_t, 3> expected :
         {std::array<uint32_t, 3>{0, 0, 0}, {10, 1, 0}, {20, 1, 0}, {20, 0, 3}, {30, 1, 3}, {0, 0, 0}}) {
        advance(0.5);
        for (uint32_t system = 0; system < 3; ++system) {
            EXPECT_EQ(particles(instance, 1 + system).count, expected.at(system))
                << state_of(instance) << ", system " << system;
            EXPECT_EQ(particles(instance, 1 + system).dropped, 0);
        }
    }
}

TEST_P(Actions, the_capacity_that_is_worked_out_holds_all_that_a_cycle_of_states_orders) {
    const std::string states = state("a", act("burst", ", 'count': 50") + ", " + act("start"), after(0.1, "b")) + ", " +
                               state("b", "", after(0.15, "a"));
    const rp_instance instance = start(Sketch{.emitter = "'bursts': [{'count': 10}], 'rate': 100, 'duration': 0.05",
                                              .system = "'lifetime': 1",
                                              .top = "'states': {" + states + "}"});
    advance(3.1);
    EXPECT_EQ(particles(instance).dropped, 0);
    EXPECT_EQ(particles(instance).count, 4 * 65);
    EXPECT_LT(host->info(asset, 0).capacity, 2 * 4 * 65);
}

TEST_P(Actions, ending_plays_the_outro_and_then_the_instance_finishes) {
    const rp_instance instance = start(scripted(in_turn({"", "{'type': 'end'}", tell("too late")}),
                                                {.emitter = "'outro': true, " + burst(4), .system = "'lifetime': 1"}));
    advance(0.5);
    EXPECT_EQ(particles(instance).count, 0);
    advance(0.5);
    EXPECT_EQ(particles(instance).count, 4);
    advance(0.5, 3);
    EXPECT_EQ(status(instance).state, RP_STATE_FINISHED);
    EXPECT_THAT(timeline(), testing::IsEmpty());
}

TEST_P(Actions, a_cue_brings_the_game_its_place_and_its_sound) {
    save("ping.wav", wave_file({100, 300, -2000, -4000, 32767, 32767}, 8000, 2));
    (void)start(scripted(in_turn({"{'type': 'cue', 'file': 'ping.wav', 'position': [1, 0, 0], 'volume': 0.5, 'pitch': "
                                  "2, 'distance': 3, 'every': 0.2}",
                                  "{'type': 'cue', 'name': 'hum'}"})),
                {.transform = {.position = {1e6, 2, 0}, .scale = 2}});
    advance(1);
    const std::vector<rp_event> cues = take_events();
    ASSERT_EQ(cues.size(), 4);
    for (size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(cues[i].kind, RP_EVENT_CUE);
        EXPECT_STREQ(cues[i].name, "ping");
        EXPECT_NEAR(cues[i].seconds, 0.2 * static_cast<double>(i), 1e-6);
        EXPECT_THAT(cues[i].position, ElementsAre(1e6 + 2, 2, 0));
        EXPECT_THAT((std::array{cues[i].volume, cues[i].pitch, cues[i].distance}), ElementsAre(0.5, 2, 6));
    }
    EXPECT_STREQ(cues[3].name, "hum");
    EXPECT_EQ(cues[3].sound, -1);
    rp_sound_info sound{sizeof sound};
    check(rp_asset_get_sound(context(), asset, cues[0].sound, &sound));
    EXPECT_EQ(sound.sample_rate, 8000);
    EXPECT_THAT(std::vector(sound.samples, sound.samples + sound.sample_count), ElementsAre(200, -3000, 32767));
}

TEST_P(Actions, an_emitter_that_does_not_loop_runs_once_in_an_effect_that_does) {
    const rp_instance instance = start(
        Sketch{.emitter = "'loops': false, 'bursts': [{}, {'time': 1.3}]", .top = "'duration': 0.5, 'loop': true"});
    advance(2);
    EXPECT_THAT(particles(instance).ages, Pointwise(FloatNear(1e-4), {2.0, 0.7}));
}

}  // namespace
}  // namespace rparticle::test
