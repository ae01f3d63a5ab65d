// An instance's life: starting, ending, going back, and outliving its asset and the world's origin.
#include <numbers>

#include "game.h"

namespace rparticle::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

IN_A_GAME(Life);

const Sketch one_shot{.emitter = burst(10) + ", 'speed': 1", .system = "'lifetime': 1", .top = "'duration': 0.1"};

double farthest_apart(const Particles& a, const Particles& b, const Vector& offset = {}) {
    double most = a.ids == b.ids && a.count > 0 ? 0 : 1e9;
    for (size_t i = 0; i < a.count && most < 1e9; ++i) {
        const Vector& at = b.positions[i];
        most = std::max(most, distance(a.positions[i], {at[0] + offset[0], at[1] + offset[1], at[2] + offset[2]}));
    }
    return most;
}

TEST_P(Life, a_one_shot_plays_ends_and_finishes_and_may_then_forget_itself) {
    const rp_instance kept = start(one_shot);
    const rp_instance forgotten = add({.fire_and_forget = 1});
    advance(step);
    EXPECT_EQ(status(kept).state, RP_STATE_PLAYING);
    advance(0.95 - step);
    EXPECT_EQ(status(forgotten).state, RP_STATE_ENDING);
    EXPECT_EQ(status(kept).living, 10U);
    advance(0.05, 3);
    EXPECT_EQ(status(kept).state, RP_STATE_FINISHED);
    EXPECT_EQ(rp_instance_stop(context(), forgotten), RP_ERROR_STALE_HANDLE);

    int passes = 0;
    check(rp_pool_set_profiler(
        context(), pool, [](void* count, uint32_t, rp_backend, int) { ++*static_cast<int*>(count); }, &passes));
    advance(1);
    EXPECT_EQ(passes, 0);
    EXPECT_NEAR(status(kept).seconds, 2.1, 1e-9);
}

TEST_P(Life, it_has_not_finished_while_an_outro_is_to_come) {
    const rp_instance instance =
        start(Sketch{.emitter = burst(3, 0.5) + ", 'outro': true", .system = "'lifetime': 0.2"});
    advance(0.1);
    check(rp_instance_stop(context(), instance));
    advance(0.1, 6);
    EXPECT_EQ(status(instance).living, 3U);
    advance(0.1, 3);
    EXPECT_EQ(status(instance).state, RP_STATE_FINISHED);
}

TEST_P(Life, killing_removes_the_particles_of_one_instance_at_once) {
    const rp_instance killed = start(fountain());
    const rp_instance other = add();
    advance(0.2);
    check(rp_instance_kill(context(), killed));
    EXPECT_EQ(status(killed).state, RP_STATE_FINISHED);
    advance(0.2);
    EXPECT_EQ(particles(killed).count, 0U);
    EXPECT_EQ(particles(other).count, 280U);
}

TEST_P(Life, both_bursts_of_a_retrigger_live_on_or_it_is_refused) {
    const rp_instance cramped = start(one_shot);
    make_pool(one_shot, {.backend = GetParam().kind, .overlaps = 2});
    const rp_instance roomy = add();
    advance(0.5);
    EXPECT_EQ(rp_instance_retrigger(context(), cramped), RP_ERROR_LIMIT);
    EXPECT_THAT(error(), HasSubstr("overlaps"));
    check(rp_instance_retrigger(context(), roomy));
    advance(0.25);
    const Particles both = particles(roomy);
    ASSERT_EQ(both.count, 20U);
    EXPECT_THAT(both.positions.front(), IsNear(0, 0.75, 0, 1e-4));
    EXPECT_THAT(both.positions.back(), IsNear(0, 0.25, 0, 1e-4));
    EXPECT_NEAR(status(roomy).seconds, 0.25, 1e-9);

    advance(0.25, 3);
    ASSERT_EQ(status(cramped).state, RP_STATE_FINISHED);
    const rp_transform elsewhere{{7, 0, 0}};
    check(rp_instance_move(context(), cramped, &elsewhere));
    check(rp_instance_retrigger(context(), cramped));
    advance(0.5);
    EXPECT_THAT(particles(cramped).positions, testing::AllOf(testing::SizeIs(10), Each(IsNear(7, 0.5, 0, 1e-4))));
}

TEST_P(Life, seeking_and_prewarming_are_as_if_played_straight_there_but_silent) {
    const rp_instance straight = start(sparks());
    advance(1.2);
    check(rp_instance_set_paused(context(), straight, 1));
    ASSERT_FALSE(take_events().empty());
    const rp_instance warmed = add({.prewarm_seconds = 1.2});
    advance(0);
    const rp_instance sought = add();
    for (const double seconds : {2.0, 0.31, 1.2})
        in_frame([&] { return rp_instance_seek(context(), sought, seconds); });
    for (const uint32_t system : {0, 1}) {
        EXPECT_TRUE(identical(particles(sought, system), particles(straight, system)));
        EXPECT_TRUE(identical(particles(warmed, system), particles(straight, system)));
    }
    EXPECT_EQ(status(warmed).seconds, 0);
    EXPECT_THAT(take_events(), testing::IsEmpty());
}

TEST_P(Life, a_hitch_is_cut_short) {
    describe_context({.max_frame_seconds = 0.1});
    const rp_instance instance = start(fountain());
    advance(1e6);
    EXPECT_EQ(particles(instance).count, 70U);
}

class Snapshots : public GameTest {
protected:
    [[nodiscard]] std::vector<uint8_t> snapshot(rp_instance instance) const {
        std::ignore = particles(instance);
        size_t size = 0;
        check(rp_instance_snapshot(context(), instance, nullptr, 0, &size));
        std::vector<uint8_t> bytes(size);
        check(rp_instance_snapshot(context(), instance, bytes.data(), size, &size));
        return bytes;
    }
    rp_result restore(rp_instance instance, std::span<const uint8_t> bytes) const {
        rp_result result = RP_OK;
        host->frame(
            [&](VkCommandBuffer) { result = rp_instance_restore(context(), instance, bytes.data(), bytes.size()); });
        return result;
    }
};
INSTANTIATE_TEST_SUITE_P(, Snapshots, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

TEST_P(Snapshots, a_restored_instance_goes_on_as_the_first_did_on_either_back_end) {
    const rp_instance first = start(sparks(), {.seed = 5, .transform = {{1, 0, 0}}});
    const float power = 3;
    check(rp_instance_set_parameter(context(), first, "power", &power, 1));
    advance(1.71);
    const std::vector<uint8_t> bytes = snapshot(first);
    advance(0.6);
    const std::array later = {particles(first, 0), particles(first, 1)};

    const rp_instance second = add();
    make_pool(sparks(), {.backend = GetParam().kind == RP_BACKEND_CPU ? RP_BACKEND_VULKAN : RP_BACKEND_CPU});
    const rp_instance abroad = add();
    for (const rp_instance instance : {first, second, abroad}) ASSERT_EQ(restore(instance, bytes), RP_OK);
    advance(0.6);
    for (const uint32_t system : {0, 1}) {
        EXPECT_TRUE(identical(particles(first, system), later[system]));
        EXPECT_TRUE(identical(particles(second, system), later[system]));
        EXPECT_LT(farthest_apart(particles(abroad, system), later[system]), 1e-3);
    }
}

TEST_P(Snapshots, events_that_are_on_their_way_round_a_cycle_are_kept) {
    const std::string cycle = json(R"({'rparticle': 1, 'emitters': {'first': {'type': 'omni', 'bursts': [{'count': 1}]},
        'a': {'type': 'omni', 'speed': 1, 'trigger': {'system': 't', 'on': 'death'}},
        'b': {'type': 'omni', 'speed': 1, 'trigger': {'system': 's', 'on': 'death'}}},
        'systems': {'s': {'emitters': ['first', 'a'], 'lifetime': 0.05, 'capacity': 4},
                    't': {'emitters': ['b'], 'lifetime': 0.05, 'capacity': 4}}, 'duration': 0.01})");
    const rp_instance straight = start(cycle);
    const rp_instance copied = add();
    for (int frame = 0; frame < 14; ++frame) {
        advance(step);
        ASSERT_EQ(restore(copied, snapshot(copied)), RP_OK);
        ASSERT_EQ(particles(copied).positions, particles(straight).positions) << frame;
    }
    advance(step, 7);
    EXPECT_EQ(status(copied).state, RP_STATE_ENDING);
}

TEST_P(Snapshots, a_wrong_one_is_refused_and_changes_nothing) {
    const rp_instance other = start(one_shot);
    const rp_instance instance = start(fountain());
    advance(0.1);
    std::vector<uint8_t> bytes = snapshot(instance);
    advance(0.1);
    EXPECT_EQ(restore(instance, snapshot(other)), RP_ERROR_INCOMPATIBLE);
    for (const size_t size : {size_t{3}, size_t{16}, bytes.size() - 1})
        EXPECT_EQ(restore(instance, std::span(bytes).first(size)), RP_ERROR_ARGUMENT);
    size_t size = 0;
    ASSERT_EQ(particles(instance).count, 140U);
    EXPECT_EQ(rp_instance_snapshot(context(), instance, bytes.data(), 20, &size), RP_ERROR_ARGUMENT);
    bytes[bytes.size() / 2] ^= 1;
    EXPECT_EQ(restore(instance, bytes), RP_ERROR_ARGUMENT);
    EXPECT_EQ(particles(instance).count, 140U);
}

TEST_P(Life, a_reload_keeps_handles_time_and_settings_and_a_broken_one_keeps_everything) {
    const auto effect = [](const std::string& more, const std::string& fields) {
        return Sketch{.emitter = "'rate': 30, 'speed': {'param': 'power'}, 'anchor': 'hand'",
                      .fields = {fields},
                      .system = "'lifetime': 1",
                      .top = "'anchors': {'hand': {}}, 'parameters': {" + more + "'power': {'default': 1}}"};
    };
    const std::string next = effect("'first': {'default': 9}, ", "'type': 'drag', 'strength': 1");
    const rp_transform hand{{3, 0, 0}};
    const auto begin = [&](const std::string& text) {
        const rp_instance instance = start(text, {.seed = 2});
        const float power = 4;
        check(rp_instance_set_parameter(context(), instance, "power", &power, 1));
        check(rp_instance_move_anchor(context(), instance, "hand", &hand));
        return instance;
    };
    const rp_instance fresh = begin(next);
    const rp_instance reloaded = begin(effect("", gravity));
    rp_parameter power{};
    check(rp_asset_find_parameter(context(), asset, "power", &power));
    advance(0.705);
    const Picture before = look();

    const std::string bytes = bytes_of(next);
    EXPECT_EQ(rp_asset_reload(context(), asset, bytes.data(), bytes.size() - 1), RP_ERROR_DAMAGED_ASSET);
    EXPECT_EQ(look().pixels, before.pixels);
    // While a frame that uses the old pool is being recorded.
    in_frame([&] {
        check(rp_advance(context(), step));
        check(rp_vk_prepare_draw(context(), nullptr, 0));
        return rp_asset_reload(context(), asset, bytes.data(), bytes.size());
    });
    advance(0.112);
    EXPECT_TRUE(identical(particles(reloaded), particles(fresh)));
    EXPECT_NEAR(status(reloaded).seconds, status(fresh).seconds, 1e-9);
    EXPECT_EQ(rp_instance_set_float(context(), reloaded, power, 2), RP_OK);
    EXPECT_NE(look().pixels, before.pixels);

    advance(60);
    check(rp_asset_reload(context(), asset, bytes.data(), bytes.size()));
    advance(0);
    EXPECT_EQ(particles(reloaded).count, 30U);
    EXPECT_NEAR(status(reloaded).seconds, status(fresh).seconds, 1e-9);
}

TEST_P(Life, what_is_done_just_after_a_reload_comes_after_its_replay) {
    const auto reload = [&](const std::string& text) {
        const std::string bytes = bytes_of(text);
        check(rp_asset_reload(context(), asset, bytes.data(), bytes.size()));
    };
    const rp_instance shot = start(one_shot);
    advance(1, 3);
    await_reports();
    reload(one_shot);
    check(rp_instance_retrigger(context(), shot));

    Sketch stream{.emitter = "'rate': 30, 'speed': 1", .system = "'lifetime': 1", .top = "'step': 0.1"};
    const rp_instance stopped = start(stream);
    const rp_instance paused = add();
    in_frame([&] { return rp_instance_advance(context(), stopped, 10.09); });
    in_frame([&] { return rp_instance_advance(context(), paused, 10); });
    check(rp_instance_set_paused(context(), paused, 1));
    stream.top = "'step': 0.02";
    reload(stream);
    check(rp_instance_stop(context(), stopped));
    EXPECT_EQ(status(stopped).state, RP_STATE_ENDING);
    advance(0);
    advance(0.42);
    EXPECT_EQ(particles(shot).count, 10U);
    EXPECT_EQ(particles(paused).count, 30U);
    EXPECT_THAT(particles(stopped).positions, testing::AllOf(testing::SizeIs(15), Each(IsNear(0, 0.75, 0, 0.25))));
}

TEST_P(Life, a_burst_finishes_without_a_duration_and_a_seek_is_not_smeared) {
    const rp_instance instance =
        start(Sketch{.emitter = "'bursts': [{'times': 3, 'interval': 0.5}]", .system = "'lifetime': 0.3"});
    const rp_transform there{{4, 0, 0}};
    check(rp_instance_move(context(), instance, &there));
    in_frame([&] { return rp_instance_seek(context(), instance, 0.7); });
    EXPECT_THAT(particles(instance).positions, ElementsAre(IsNear(4, 0, 0, 1e-5)));
    advance(0.1, 4);
    EXPECT_EQ(status(instance).living, 1U);
    advance(0.1, 4);
    EXPECT_EQ(status(instance).state, RP_STATE_FINISHED);
}

TEST_P(Life, handles_are_typed) {
    const rp_instance instance = start(Sketch{
        .emitter = burst(1) + ", 'position': {'param': 'at'}, 'direction': {'param': 'way'}, 'anchor': 'hand', "
                              "'speed': {'param': 'n', 'scale': {'param': 'on'}}",
        .top = "'anchors': {'hand': {}}, 'parameters': {'at': {'type': 'position'}, 'way': {'type': 'direction'}, "
               "'n': {'type': 'int'}, 'on': {'type': 'bool'}, 'tint': {'type': 'color'}}"});
    const auto handle = [&](const char* name) {
        rp_parameter parameter{};
        check(rp_asset_find_parameter(context(), asset, name, &parameter));
        return parameter;
    };
    const std::array<float, 4> numbers = {1, 0, 0, 1};
    const rp_transform hand{{0, 0, 5}};
    rp_anchor anchor{};
    check(rp_asset_find_anchor(context(), asset, "hand", &anchor));
    check(rp_instance_set_anchor(context(), instance, anchor, &hand, 0));
    check(rp_instance_set_position(context(), instance, handle("at"), &numbers[1]));
    check(rp_instance_set_direction(context(), instance, handle("way"), numbers.data()));
    check(rp_instance_set_int(context(), instance, handle("n"), 3));
    check(rp_instance_set_bool(context(), instance, handle("on"), 7));
    check(rp_instance_set_color(context(), instance, handle("tint"), numbers.data()));
    EXPECT_EQ(rp_instance_set_float(context(), instance, handle("n"), 1), RP_ERROR_ARGUMENT);
    EXPECT_THAT(error(), HasSubstr("'n' is of type Int, not Float"));
    EXPECT_EQ(rp_instance_set_float(context(), instance, {}, 1), RP_ERROR_NOT_FOUND);
    EXPECT_EQ(rp_instance_set_color(context(), instance, handle("tint"), nullptr), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_asset_find_anchor(context(), asset, "foot", &anchor), RP_ERROR_NOT_FOUND);
    EXPECT_THAT(error(), HasSubstr("no anchor 'foot'"));
    advance(1);
    EXPECT_THAT(particles(instance).positions, ElementsAre(IsNear(3, 0, 6, 1e-4)));
}

TEST_P(Life, an_origin_shift_renames_every_place_and_moves_nothing) {
    const auto play = [&](const std::array<double, 3>& offset) {
        describe_context({});
        const rp_instance instance = start(sparks(), {.transform = {{2, 0, 0}}});
        advance(0.5);
        check(rp_context_shift_origin(context(), offset.data()));
        const rp_transform next{{3 - offset[0], -offset[1], -offset[2]}};
        check(rp_instance_move(context(), instance, &next));
        advance(0.7);
        camera.eye = {static_cast<float>(-offset[0]), static_cast<float>(-offset[1]),
                      static_cast<float>(5 - offset[2])};
        camera.target = {camera.eye[0], camera.eye[1], camera.eye[2] - 5};
        return std::tuple(particles(instance), take_events(), total_red(look()));
    };
    const auto [plain, plain_events, plain_light] = play({});
    const auto [shifted, shifted_events, shifted_light] = play({64, -32, 16});
    EXPECT_LT(farthest_apart(plain, shifted, {64, -32, 16}), 1e-4);
    ASSERT_EQ(shifted_events.size(), plain_events.size());
    EXPECT_NEAR(shifted_events.at(0).position[1], 32, 1e-3);
    EXPECT_NEAR(shifted_light, plain_light, 0.01 * plain_light);
}

TEST_P(Life, an_instance_that_travels_far_keeps_its_precision) {
    const rp_instance slow = start(Sketch{.emitter = "'rate': 60, 'speed': 0.02"});
    advance(0.1);
    const rp_transform far{{1e6, 1e6, 0}};
    check(rp_instance_teleport(context(), slow, &far));
    check(rp_context_shift_origin(context(), far.position));
    advance(1);
    const Particles found = particles(slow);
    ASSERT_EQ(found.count, 66U);
    EXPECT_THAT(found.positions[0], IsNear(-1e6, -1e6, 0, 0.2));
    for (size_t i = 6; i < found.count; ++i) ASSERT_THAT(found.positions[i], IsNear(0, 0.02 * found.ages[i], 0, 1e-6));
}

/// Its origin moves on the way, with all that is measured from it: trails, followers, the floor and waiting events.
TEST_P(Life, nothing_shows_when_its_origin_catches_up) {
    const auto play = [&](double from) {
        describe_context({});
        const rp_instance instance = start(sparks(), {.transform = {{from, 0, 0}}});
        const std::array<rp_transform, 2> way = {{{{-2, 0, 0}}, {{2, 0, 0}}}};
        check(rp_instance_teleport(context(), instance, way.data()));
        check(rp_instance_move(context(), instance, &way[1]));
        advance(1.2);
        return std::tuple(particles(instance, 1), take_events(), box_of(look()));
    };
    const auto [children, events, box] = play(0);
    const auto [moved_children, moved_events, moved_box] = play(-1022.6);
    EXPECT_LT(farthest_apart(children, moved_children), 0.02);
    ASSERT_EQ(moved_events.size(), events.size());
    for (size_t i = 0; i < events.size(); ++i) EXPECT_NEAR(moved_events[i].position[0], events[i].position[0], 0.02);
    EXPECT_THAT(moved_box, IsBox(box[0], box[1], box[2], box[3], 1));
}

TEST_P(Life, a_host_has_its_own_axes_and_units) {
    // One metre along the effect's +Z, going up at 2 m/s. The instance is turned so that its +Z is the world's +X.
    const Sketch sketch{.emitter = burst(1) + ", 'position': {'param': 'at'}, 'speed': 2",
                        .system = "'size': 0.5, 'render': [{'type': 'light', 'range': 3}, {'type': 'point'}]",
                        .top = "'parameters': {'at': {'type': 'position', 'default': [0, 0, 1]}}"};
    constexpr auto half = static_cast<float>(std::numbers::sqrt2 / 2);
    struct Case {
        rp_context_desc space;
        Vector forward;
        rp_transform turned;
        Vector up;
    };
    for (const auto& [space, forward, turned, up] :
         {Case{{.z_up = 1}, {0, -1, 0}, {{5, 6, 7}, {0, 0, half, half}}, {0, 0, 1}},
          Case{{.left_handed = 1}, {0, 0, -1}, {{5, 6, 7}, {0, -half, 0, half}}, {0, 1, 0}},
          Case{{.z_up = 1, .left_handed = 1, .units_per_metre = 100},
               {0, 100, 0},
               {{5, 6, 7}, {0, 0, -half, half}},
               {0, 0, 100}}}) {
        describe_context(space);
        const double metre = distance(up, {});
        const rp_instance instance = start(sketch, {.transform = turned});
        const rp_parameter_info at = host->parameters(asset).at(0);
        EXPECT_THAT((Vector{at.initial[0], at.initial[1], at.initial[2]}),
                    IsNear(forward[0], forward[1], forward[2], 0));
        check(rp_instance_set_parameter(context(), instance, "at", forward.data(), 3));
        advance(1);
        const Vector expected = {static_cast<float>(5 + metre), 6 + 2 * up[1], 7 + 2 * up[2]};
        EXPECT_LT(distance(particles(instance).positions.at(0), expected), 1e-4 * metre);
        EXPECT_LT(distance(particles(instance).velocities.at(0), {0, 2 * up[1], 2 * up[2]}), 1e-4 * metre);
        const rp_bounds box = bounds(instance);
        for (size_t i = 0; i < 3; ++i) EXPECT_NEAR(box.highest[i] - expected[i], 0.355 * metre, 1e-3 * metre);
        rp_light light{};
        uint32_t count = 0;
        check(rp_context_get_lights(context(), &light, 1, &count));
        EXPECT_LT(distance({light.position[0], light.position[1], light.position[2]}, expected), 1e-4 * metre);
        EXPECT_NEAR(light.range, 3 * metre, 1e-4 * metre);
    }
}

}  // namespace
}  // namespace rparticle::test
