// What a game learns of its effects, and how it keeps them in hand: bounds, culling, LOD, budgets and events.
#include <fmt/core.h>

#include <set>

#include "game.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

class Scene : public GameTest {
protected:
    static rp_camera camera_of(const Camera& camera) {
        const CameraMatrices matrices = matrices_of(camera, 1);
        rp_camera given{sizeof given};
        std::ranges::copy(matrices.view, given.view);
        std::ranges::copy(matrices.projection, given.projection);
        return given;
    }
    void cull_for(const Camera& camera) const {
        const rp_camera given = camera_of(camera);
        check(rp_context_set_cameras(context(), &given, 1));
    }
    [[nodiscard]] bool shows_anything() const { return total_red(look()) > 0; }
};
INSTANTIATE_TEST_SUITE_P(, Scene, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

const Camera turned_away{{0, 0, 5}, {0, 0, 10}, 90};

TEST_P(Scene, bounds_hold_all_that_each_renderer_draws_and_not_far_more) {
    save("cube.obj", cube_file());
    const std::string shape = "'pattern': 'solid', 'blend': 'additive', 'type': ";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"'size': [1, 0.2], 'rotation': 30", shape + "'billboard', 'pivot': [0.5, 0], 'size': 1.5"},
        {"'size': 0.2, 'space': 'local'", shape + "'streak', 'stretch': 0.6"},
        {"'size': {'ramp': 'rise', 'over': 'along'}", shape + "'trail', 'duration': 0.5"},
        {"'size': 0.3", shape + "'beam', 'end': [2, -1, 0], 'jitter': 0.2"},
        {"'size': 0.4, 'orientation': [20, 30, 40]",
         shape + "'mesh', 'file': 'cube.obj', 'shading': [{'type': 'displace', 'offset': [0.5, 0, 0]}]"},
    };
    camera = orthographic(front);
    check(rp_context_set_interpolation(context(), 1));
    for (const auto& [system, render] : cases) {
        const rp_instance instance =
            start(Sketch{.emitter = "'rate': 8, 'speed': 2, 'spread': 10, 'direction': [1, 1, 0]",
                         .system = fmt::format("{}, 'render': {{{}}}", system, render),
                         .top = rise},
                  {.transform = {{-1, -1, 0}, {0, 0, 0.2F, 1}, 1.2F}});
        advance(0.755);
        const rp_bounds box = bounds(instance);
        const std::array drawn = box_of(look());
        const std::array room = {drawn[0] - (100 + 20 * box.lowest[0]), drawn[1] - (100 - 20 * box.highest[1]),
                                 100 + 20 * box.highest[0] - drawn[2], 100 - 20 * box.lowest[1] - drawn[3]};
        EXPECT_THAT(room, testing::Each(testing::AllOf(testing::Gt(-1), testing::Lt(110)))) << render;
        check(rp_instance_destroy(context(), instance));
    }
}

TEST_P(Scene, bounds_follow_particles_that_drift_away_and_are_empty_without_any) {
    const rp_instance instance = start(Sketch{.emitter = burst(100, 0.5) + ", 'speed': 100", .system = "'size': 2"});
    advance(0.25);
    EXPECT_EQ(bounds(instance).is_empty, 1U);
    advance(1.25);
    const rp_bounds box = bounds(instance);
    EXPECT_EQ(box.is_empty, 0U);
    EXPECT_NEAR(box.lowest[1], 100 - std::sqrt(2), 0.01);
    EXPECT_NEAR(box.highest[0], std::sqrt(2), 0.01);
}

TEST_P(Scene, what_is_out_of_sight_is_culled_but_plays_on_and_does_not_pop) {
    // The emitter is behind the camera. One wide particle passes just outside the picture, and reaches into it.
    const rp_instance instance = start(Sketch{.emitter = burst(1) + ", 'speed': 20, 'direction': [0, 0, -1]",
                                              .system = "'size': 6, " + solid(", 'sort': 'incremental'")},
                                       {.transform = {{7, 0, 20}}});
    cull_for(front);
    advance(0.25);
    EXPECT_FALSE(shows_anything());
    advance(0.75);
    EXPECT_THAT(box_of(look()), IsBox(180, 40, 200, 160, 1));

    // Drawing for another camera than the one that culls shows what is culled.
    cull_for(turned_away);
    EXPECT_FALSE(shows_anything());
    const std::array both = {camera_of(turned_away), camera_of(front)};
    check(rp_context_set_cameras(context(), both.data(), 2));
    EXPECT_TRUE(shows_anything());
    cull_for(turned_away);
    advance(0.25);
    EXPECT_NEAR(particles(instance).ages.at(0), 1.25, 1e-4);
    check(rp_context_set_cameras(context(), nullptr, 0));
    EXPECT_TRUE(shows_anything());
}

TEST_P(Scene, a_one_shot_out_of_sight_ends_there) {
    cull_for(turned_away);
    const rp_instance instance =
        start(Sketch{.emitter = burst(5), .system = "'lifetime': 0.2", .top = "'duration': 0.1"});
    for (int frame = 0; frame < 4; ++frame) {
        advance(0.1);
        EXPECT_FALSE(shows_anything());
    }
    EXPECT_EQ(status(instance).state, RP_STATE_FINISHED);
}

TEST_P(Scene, distance_thins_emitters_and_then_hides_them) {
    const std::string text = with_children(
        Sketch{.emitter = "'rate': 1000, 'bursts': [{'count': 1}, {'count': 100}]", .system = "'size': 30"},
        "'rate': 100, 'lod': false");
    make_pool(text);
    const rp_lod lod{sizeof lod, 10, 30, 0.2F, 40};
    check(rp_pool_set_lod(context(), pool, &lod));
    std::array cameras = {camera_of(front), camera_of({{0, 0, -100}, {0, 0, 0}, 90})};
    cameras[1].is_secondary = 1;
    check(rp_context_set_cameras(context(), cameras.data(), 2));
    const std::array instances = {add({.transform = {{0, 0, 0}}}), add({.transform = {{0, 0, -15}}}),
                                  add({.transform = {{0, 0, -95}}})};
    advance(1);
    EXPECT_EQ(particles(instances[0]).count, 1101U);
    EXPECT_EQ(particles(instances[1]).count, 600U + 1 + 60);
    EXPECT_EQ(particles(instances[2]).count, 200U + 1 + 20);
    EXPECT_EQ(particles(instances[2], 1).count, 100U);
    EXPECT_NEAR(status(instances[1]).detail, 0.6, 1e-5);
    check(rp_instance_destroy(context(), instances[0]));
    EXPECT_TRUE(shows_anything());
    check(rp_instance_destroy(context(), instances[1]));
    EXPECT_FALSE(shows_anything());
    check(rp_pool_set_lod(context(), pool, nullptr));
    EXPECT_TRUE(shows_anything());
}

TEST_P(Scene, the_budget_holds_and_the_lowest_priorities_give_way) {
    const Sketch sketch{.emitter = "'rate': 1000", .system = "'lifetime': 1, 'capacity': 1000"};
    check(rp_context_set_budget(context(), 1600));
    const rp_instance low = start(sketch, {.priority = -1});
    const rp_instance middle = add();
    const rp_instance high = start(sketch, {.priority = 100});
    const rp_instance other_middle = add();
    advance(0.5, 3);
    EXPECT_EQ(status(high).living, 1000U);
    EXPECT_EQ(status(middle).living, 300U);
    EXPECT_EQ(status(other_middle).living, 300U);
    EXPECT_EQ(status(low).living, 0U);

    check(rp_instance_stop(context(), high));
    for (int frame = 0; frame < 30; ++frame) {
        advance(0.1);
        ASSERT_LE(status(high).living + status(middle).living + status(other_middle).living + status(low).living,
                  1600U);
    }
    EXPECT_EQ(status(middle).living, 800U);
    check(rp_instance_set_priority(context(), low, 1));
    advance(1.5);
    EXPECT_EQ(status(low).living, 1000U);
}

TEST_P(Scene, the_budget_holds_for_children_that_come_later) {
    check(rp_context_set_budget(context(), 400));
    make_pool(with_children(Sketch{.emitter = burst(1), .system = "'lifetime': 0.3", .top = "'duration': 0.1"},
                            "'trigger': {'system': 's', 'on': 'death', 'count': 999}"));
    const std::array rockets = {add(), add(), add(), add()};
    advance(0.1, 5);
    for (const rp_instance rocket : rockets) EXPECT_NEAR(particles(rocket, 1).count, 100, 1);
}

TEST_P(Scene, a_hidden_pool_has_bounds_and_an_event_outlives_its_instance) {
    const rp_instance instance = start(Sketch{.emitter = burst(1) + ", 'speed': 1",
                                              .system = "'handlers': ['born']",
                                              .top = "'handlers': {'born': {'type': 'notify', 'on': 'birth'}}"});
    check(rp_pool_set_hidden(context(), pool, 1));
    advance(2);
    EXPECT_NEAR(bounds(instance).lowest[1], 2, 0.1);
    ASSERT_EQ(take_events().size(), 1U);
    check(rp_instance_reset(context(), instance));
    in_frame([&] {
        check(rp_advance(context(), 0.1));
        return rp_instance_destroy(context(), instance);
    });
    EXPECT_EQ(take_events().size(), 1U);
}

TEST_P(Scene, a_light_stays_put_when_its_instance_leaves_it_far_behind) {
    const rp_instance instance = start(Sketch{.emitter = burst(1), .system = "'render': {'type': 'light'}"});
    advance(0.1);
    in_frame([&] { return rp_vk_prepare_draw(context(), nullptr, 0); });
    const rp_transform far{{5000, 0, 0}};
    check(rp_instance_teleport(context(), instance, &far));
    advance(0.1);
    rp_light light{};
    uint32_t count = 0;
    check(rp_context_get_lights(context(), &light, 1, &count));
    EXPECT_EQ(count, 1U);
    EXPECT_NEAR(light.position[0], 0, 1e-3);
}

TEST_P(Scene, the_game_learns_where_and_when_each_spark_landed) {
    make_pool(Sketch{.emitter = "'rate': 20, 'speed': 3, 'direction': [1, 0, 0], 'position': [0, 5, 0]",
                     .fields = {"'type': 'gravity', 'acceleration': [0, -10, 0]"},
                     .colliders = {"'type': 'plane', 'response': 'kill'"},
                     .system = "'handlers': ['landed', 'born']",
                     .top = "'handlers': {'landed': {'type': 'notify'}, 'born': {'type': 'notify', 'on': 'birth'}}"});
    const std::array instances = {add({.transform = {{0, 0, 1000}}}), add()};
    std::set<std::pair<uint64_t, uint32_t>> landed;
    size_t births = 0;
    for (int frame = 0; frame < 20; ++frame) {
        advance(0.1);
        for (const rp_event& event : take_events()) {
            const bool has_landed = event.name == std::string("landed");
            births += has_landed ? 0 : 1;
            EXPECT_NEAR(event.seconds, (event.particle + 0.5) / 20 + (has_landed ? 1 : 0), 1e-3);
            if (!has_landed) continue;
            EXPECT_TRUE(landed.emplace(event.instance.id, event.particle).second);
            EXPECT_THAT(event.position, testing::Pointwise(testing::DoubleNear(2e-3),
                                                           {3, 0, event.instance.id == instances[0].id ? 1000 : 0}));
            EXPECT_THAT(event.normal, testing::ElementsAre(0, 1, 0));
        }
    }
    EXPECT_EQ(births, 80U);
    EXPECT_EQ(landed.size(), 40U);
}

TEST_P(Scene, events_and_births_that_do_not_fit_are_counted) {
    const rp_instance instance =
        start(Sketch{.emitter = burst(120) + ", 'speed': 1",
                     .system = "'lifetime': 0.1, 'capacity': 100, 'handlers': ['gone']",
                     .top = "'duration': 0.05, 'handlers': {'gone': {'type': 'notify', 'on': 'death', 'limit': 30}}"},
              {.fire_and_forget = 1});
    advance(0.05);
    await_reports();
    rp_pool_stats stats{sizeof stats};
    check(rp_pool_get_stats(context(), pool, &stats));
    EXPECT_EQ(std::tuple(stats.instances, stats.living, stats.dropped), std::tuple(1, 100, 20));
    EXPECT_GT(stats.cpu_seconds, 0);
    advance(0.1, 3);
    const std::vector<rp_event> events = take_events();
    ASSERT_EQ(events.size(), 30U);
    EXPECT_EQ(events[29].instance.id, instance.id);
    EXPECT_NEAR(events[29].position[1], 0.1, 1e-4);
    EXPECT_THAT(events[29].velocity, testing::ElementsAre(0, 1, 0));
    check(rp_pool_get_stats(context(), pool, &stats));
    EXPECT_EQ(std::tuple(stats.instances, stats.lost_events), std::tuple(0, 70));
}

TEST_P(Scene, bad_numbers_are_named_and_harm_nothing) {
    const rp_instance instance = start(Sketch{.emitter = burst(1), .system = "'size': 2"});
    advance(0.1);
    cull_for(front);
    rp_camera broken = camera_of(turned_away);
    broken.view[3] = NAN;
    EXPECT_EQ(rp_context_set_cameras(context(), &broken, 1), RP_ERROR_ARGUMENT);
    EXPECT_THAT(error(), HasSubstr("camera 0 has a matrix that is not finite"));
    EXPECT_EQ(rp_context_set_cameras(context(), nullptr, 1), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_context_set_cameras(context(), &broken, 17), RP_ERROR_LIMIT);
    for (const rp_lod& lod :
         {rp_lod{sizeof(rp_lod), NAN}, rp_lod{sizeof(rp_lod), 5, 4}, rp_lod{sizeof(rp_lod), 1, 2, 3}})
        EXPECT_EQ(rp_pool_set_lod(context(), pool, &lod), RP_ERROR_ARGUMENT);
    const std::array<double, 3> nowhere = {0, NAN, 0};
    EXPECT_EQ(rp_context_shift_origin(context(), nowhere.data()), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_set_priority(context(), instance, 128), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_seek(context(), instance, NAN), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_get_bounds(context(), instance, nullptr), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_get_status(context(), {instance.id + 1}, nullptr), RP_ERROR_STALE_HANDLE);
    EXPECT_EQ(rp_context_take_events(context(), nullptr, 1, nullptr), RP_ERROR_ARGUMENT);
    EXPECT_THROW(std::ignore = add({.prewarm_seconds = 1e9}), std::runtime_error);
    EXPECT_THAT(box_of(look()), IsBox(85, 85, 115, 115, 1.5));
}

}  // namespace
}  // namespace rparticle::test
