// When a script changes state: at any frame rate, after a seek, and among several instances.
#include <random>

#include "scripts/scripted.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

WITH_A_SCRIPT(Timelines);

/// It waits, drops a ball from 1.2 m, eases a parameter up once that lands, and starts over when that passes 0.5.
std::string ball_game() {
    return scripted(
        state("wait", tell("wait") + ", {'type': 'set', 'parameter': 'level', 'to': 0}", after(0.25, "drop")) + ", " +
            state("drop", tell("drop") + ", {'type': 'burst', 'emitter': 'e', 'count': 1}",
                  "{'to': 'rise', 'when': {'type': 'event', 'system': 's'}}") +
            ", " +
            state("rise", tell("rise") + ", {'type': 'set', 'parameter': 'level', 'seconds': 1, 'easing': 'linear'}",
                  "{'to': 'wait', 'when': {'type': 'compare', 'value': {'param': 'level'}, 'than': 0.505}}"),
        {.emitter = "'position': [0, 1.2, 0]",
         .fields = {gravity},
         .colliders = {"'type': 'plane', 'response': 'kill'"},
         .top = "'parameters': {'level': {}}"});
}

TEST_P(Timelines, are_the_same_at_any_frame_rate) {
    // The fall takes 0.4946 s, so it ends in the 30th step. The level passes its mark after 31.
    const std::vector<std::string> expected = {"wait 0",  "drop 15",  "rise 45",  "wait 76",
                                               "drop 91", "rise 121", "wait 152", "drop 167"};
    make_pool(ball_game());
    std::mt19937 random(1);
    for (const double frame : {step, 1.0 / 24, 1.0 / 144, 0.7, 3.0, 0.0}) {
        const rp_instance instance = add();
        for (double left = 3; left > 0;) {
            const double seconds = std::min(frame > 0 ? frame : 0.001 * static_cast<double>(random() % 200), left);
            advance(seconds);
            left -= seconds;
        }
        EXPECT_EQ(timeline(), expected) << frame;
        EXPECT_EQ(state_of(instance), "drop");
        EXPECT_NEAR(particles(instance).positions.at(0)[1], 1.2 - 9.81 / 2 * std::pow(13 * step, 2), 1e-4) << frame;
        check(rp_instance_destroy(context(), instance));
    }
}

TEST_P(Timelines, a_random_timer_is_drawn_for_each_visit_from_the_seed) {
    make_pool(
        scripted(state("a", tell("a"), "{'to': 'a', 'when': {'type': 'timer', 'seconds': {'min': 0.1, 'max': 0.3}}}")));
    const auto play = [&](uint32_t seed) {
        const rp_instance instance = add({.seed = seed});
        advance(20);
        std::vector<double> waits;
        for (double last = -1; const rp_event& event : take_events())
            waits.push_back(event.seconds - std::exchange(last, event.seconds));
        check(rp_instance_destroy(context(), instance));
        return std::vector(waits.begin() + 1, waits.end());
    };
    const std::vector<double> waits = play(1);
    EXPECT_NEAR(mean(waits, std::identity()), 0.2 + step / 2, 0.02);
    EXPECT_NEAR(std::ranges::min(waits), 0.1, 0.02);
    EXPECT_NEAR(std::ranges::max(waits), 0.3, 0.02);
    EXPECT_EQ(play(1), waits);
    EXPECT_NE(play(2), waits);
}

std::string lamp() {
    return scripted(state("off", "", on("flip", "on")) + ", " +
                        state("on",
                              "{'type': 'start', 'emitter': 'e', 'until': 'leaving'}, {'type': 'set', 'parameter': "
                              "'glow', 'to': 3, 'seconds': 2}, " +
                                  tell("lit"),
                              on("flip", "off")),
                    {.emitter = "'rate': 30, 'speed': {'param': 'glow'}, 'spread': 30",
                     .top = "'parameters': {'glow': {'default': 1}}"});
}

TEST_P(Timelines, a_seek_hears_the_same_messages_at_the_same_times_and_tells_the_game_nothing) {
    const rp_instance instance = start(lamp());
    advance(0.5);
    send(instance, "flip");
    advance(0.5);
    const Particles midway = particles(instance);
    const std::vector<float> glow = parameter(instance, "glow");
    advance(0.5);
    send(instance, "flip");
    advance(0.5);
    const Particles last = particles(instance);
    EXPECT_THAT(timeline(), ElementsAre("lit 30"));
    ASSERT_EQ(last.count, 30);

    seek(instance, 1);
    EXPECT_EQ(state_of(instance), "on");
    EXPECT_NEAR(script(instance).seconds, 0.5, 1e-9);
    EXPECT_EQ(parameter(instance, "glow"), glow);
    EXPECT_TRUE(identical(particles(instance), midway));
    seek(instance, 0.25);
    EXPECT_EQ(state_of(instance), "off");
    EXPECT_THAT(parameter(instance, "glow"), ElementsAre(1));
    seek(instance, 2);
    EXPECT_EQ(state_of(instance), "off");
    EXPECT_TRUE(identical(particles(instance), last));
    EXPECT_THAT(timeline(), IsEmpty());

    check(rp_instance_reset(context(), instance));
    advance(1);
    EXPECT_EQ(particles(instance).count, 0) << "a reset forgets the messages";
}

TEST_P(Timelines, a_snapshot_carries_on_in_another_instance) {
    const rp_instance first = start(ball_game());
    advance(0.5);
    (void)particles(first);
    size_t size = 0;
    check(rp_instance_snapshot(context(), first, nullptr, 0, &size));
    std::vector<uint8_t> bytes(size);
    check(rp_instance_snapshot(context(), first, bytes.data(), size, &size));
    check(rp_instance_destroy(context(), first));
    (void)timeline();
    (void)add({});
    const rp_instance second = add();
    in_frame([&] { return rp_instance_restore(context(), second, bytes.data(), size); });
    advance(0.3);
    EXPECT_THAT(timeline(), ElementsAre("wait 0", "drop 15", "rise 45"));
    EXPECT_EQ(state_of(second), "rise");
}

TEST_P(Timelines, a_message_passes_down_a_row_of_instances_within_its_range_at_any_frame_rate) {
    const std::string fuse =
        scripted(state("wait", "", on("light", "burn")) + ", " + state("burn", "", after(0.1, "bang")) + ", " +
                 state("bang", tell("bang") + ", {'type': 'send', 'name': 'light', 'range': 1.5}"));
    const std::array pools = {make_pool(fuse), make_pool(replaced(fuse, "2000", "100"))};
    for (const int frames : {60, 7, 1}) {
        std::vector<rp_instance> row;
        for (const double x : {3, 2, 1, 0, 5}) {
            pool = pools.at(row.size() % 2);
            row.push_back(add({.transform = {{x, 0, 0}}}));
        }
        send(row[3], "light");
        advance(1.0 / frames, frames);
        EXPECT_THAT(timeline(), testing::UnorderedElementsAre("bang 6", "bang 13", "bang 20", "bang 27")) << frames;
        EXPECT_EQ(state_of(row[4]), "wait");
        for (const rp_instance instance : row) check(rp_instance_destroy(context(), instance));
    }
}

TEST_P(Timelines, a_paused_instance_neither_hears_the_others_nor_is_heard) {
    pool = make_pool(scripted(state("wait", "", on("go", "gone")) + ", " + state("gone", tell("go", "others"))));
    for (const bool sender_is_paused : {false, true}) {
        const std::array both = {add({}), add({})};
        const rp_instance paused = both.at(sender_is_paused ? 0 : 1);
        check(rp_instance_set_paused(context(), paused, 1));
        send(both[0], "go");
        for (int i = 0; i < 3; ++i) {
            advance(0.1);
            in_frame([&] { return rp_instance_advance(context(), paused, 0.1); });
        }
        EXPECT_EQ(state_of(both[0]), "gone");
        EXPECT_EQ(state_of(both[1]), "wait");
        for (const rp_instance instance : both) check(rp_instance_destroy(context(), instance));
    }
}

TEST_P(Timelines, a_retrigger_starts_the_script_over_and_brings_back_the_terrain) {
    const rp_instance instance = start(scripted(state("a", tell("begun"), after(0.1, "b")) + ", " + state("b", ""),
                                                {.top = "'terrains': {'t': {'cells': 4}}"}));
    advance(0.5);
    check(rp_instance_kill(context(), instance));
    check(rp_instance_retrigger(context(), instance));
    advance(0.05);
    EXPECT_EQ(state_of(instance), "a");
    EXPECT_THAT(timeline(), testing::ElementsAre("begun 0", "begun 0"));
    EXPECT_EQ(particles(instance, 1).count, 1);
}

TEST_P(Timelines, a_message_to_itself_is_heard_at_once_and_one_that_no_state_awaits_is_lost) {
    const rp_instance instance =
        start(scripted(state("a", "", on("go", "b")) + ", " + state("b", tell("next", "self"), on("next", "c")) + ", " +
                       state("c", tell("c"), on("early", "a") + ", " + on("go", "a"))));
    send(instance, "early");
    advance(0.1);
    send(instance, "go");
    advance(0.1);
    EXPECT_THAT(timeline(), ElementsAre("c 6"));
    EXPECT_EQ(state_of(instance), "c");
    EXPECT_EQ(script(instance).loops, 0);
    EXPECT_EQ(rp_instance_send(context(), instance, "og"), RP_ERROR_NOT_FOUND);
    EXPECT_THAT(error(), testing::HasSubstr("og"));
}

TEST_P(Timelines, a_loop_of_messages_to_itself_is_cut_in_each_step_and_reported) {
    const rp_instance instance = start(scripted(state("a", tell("ping", "self"), on("ping", "b")) + ", " +
                                                state("b", tell("ping", "self"), on("ping", "a"))));
    advance(1);
    const std::vector<rp_event> events = take_events();
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].kind, RP_EVENT_LOOP);
    EXPECT_STREQ(events[0].name, "b");
    EXPECT_EQ(script(instance).loops, 1);

    const rp_instance spinning = start(scripted(state("a", "", "{'to': 'b'}") + ", " + state("b", "", "{'to': 'a'}")));
    advance(1);
    EXPECT_EQ(script(spinning).loops, 60);
}

TEST_P(Timelines, a_loop_of_messages_between_instances_ends_and_is_reported) {
    make_pool(scripted(state("wait", "", on("ping", "echo")) + ", " +
                       state("echo", tell("ping", "others") + ", " + tell("echo"), "{'to': 'wait'}")));
    const std::array pair = {add(), add()};
    advance(step);
    send(pair[0], "ping");
    std::vector<rp_event> events;
    for (int frame = 0; frame < 40; ++frame) {
        advance(0.25);
        std::ranges::copy(take_events(), std::back_inserter(events));
    }
    EXPECT_EQ(std::ranges::count(events, RP_EVENT_MESSAGE, &rp_event::kind), 256);
    EXPECT_EQ(std::ranges::count(events, RP_EVENT_LOOP, &rp_event::kind), 1);
}

TEST_P(Timelines, all_conditions_must_hold_and_the_first_transition_that_does_is_taken) {
    save("late.glsl", json("/* rparticle fragment 1\n{'kind': 'condition', 'properties': {'after': {'type': 'float', "
                           "'default': 0}}}\n*/\n"
                           "bool holds(Self self, float seconds) { return seconds > self.after; }\n"));
    const std::string ways =
        "{'to': 'b', 'when': [{'type': 'near', 'anchor': 'foe', 'distance': 2}, {'type': 'late', 'after': 0.49}]}, "
        "{'to': 'c', 'when': {'type': 'near', 'anchor': 'foe', 'distance': 1}}";
    make_pool(scripted(state("a", "", ways) + ", " + state("b", "") + ", " + state("c", ""),
                       {.top = "'anchors': {'foe': {'position': [9, 0, 0]}}"}));
    const std::array instances = {add(), add(), add()};
    const auto place = [&](size_t which, double x) {
        const rp_transform there{{x, 0, 0}};
        check(rp_instance_teleport_anchor(context(), instances.at(which), "foe", &there));
    };
    place(0, 1.5);
    place(1, 0.5);
    advance(0.4);
    EXPECT_EQ(state_of(instances[0]) + state_of(instances[1]) + state_of(instances[2]), "aca");
    advance(0.4);
    place(2, 0.5);
    advance(step);
    EXPECT_EQ(state_of(instances[0]) + state_of(instances[1]) + state_of(instances[2]), "bcb");
}

TEST_P(Timelines, it_counts_the_events_of_children_and_a_cue_can_stand_where_they_happen) {
    const std::string parents = scripted(
        state("a", "", "{'to': 'b', 'when': {'type': 'event', 'system': 't', 'on': 'death', 'count': 5}}") + ", " +
            state("b", "{'type': 'cue', 'name': 'pop', 'at': 'event'}"),
        {.emitter = "'bursts': [{'times': 9, 'interval': 0.2}], 'position': [1, 2, 3]", .system = "'lifetime': 0.11"});
    (void)start(with_children(parents, "'trigger': {'system': 's', 'on': 'death', 'count': 2}", "'lifetime': 0.1"),
                {.transform = {{10, 0, 0}}});
    advance(1);
    const std::vector<rp_event> events = take_events();
    ASSERT_EQ(events.size(), 1);
    // The third pair dies at 0.61 s.
    EXPECT_NEAR(events[0].seconds, 37 * step, 1e-6);
    EXPECT_THAT(events[0].position, ElementsAre(11, 2, 3));
}

}  // namespace
}  // namespace rparticle::test
