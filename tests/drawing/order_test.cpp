// What is drawn over what, in which view, and at which moment.
#include <cmath>

#include "stage/recording.h"
#include "stage/views.h"
#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(Order);

Sketch square(const std::string& color, const std::string& render = "") {
    return {.emitter = burst(1), .system = "'size': 2, 'color': " + color + ", " + solid(render)};
}

/// A red particle is born before a green one, which is further back.
Sketch pair(const std::string& render) {
    return {.emitter = "'type': 'points', 'points': [[0, 0, 1], [0, 0, -1]], 'bursts': [{}, {'time': 0.1}]",
            .system = "'size': 2, 'color': {'ramp': 'switch', 'over': 'time', 'period': 1, 'sample': 'birth'}, " +
                      solid(render),
            .top = "'ramps': {'switch': {'keys': [{'t': 0.02, 'value': [1, 0, 0]}, {'t': 0.05, 'value': [0, 1, 0]}]}}"};
}

const Vector red = {1, 0, 0};
const Vector green = {0, 1, 0};

TEST_P(Order, blends_that_need_it_are_sorted_unless_told_otherwise) {
    for (const std::string render :
         {"", ", 'blend': 'premultiplied'", ", 'sort': 'incremental'", ", 'blend': 'opaque'"})
        EXPECT_EQ(color_at(draw(pair(render)), 100, 100), red) << render;
    EXPECT_EQ(color_at(draw(pair(", 'sort': 'none'")), 100, 100), green);
}

TEST_P(Order, systems_follow_the_file_and_pools_their_distance_unless_a_layer_says_otherwise) {
    const std::string second = "'size': 2, 'color': [0, 1, 0], " + solid();
    EXPECT_EQ(color_at(draw(with_children(square("[1, 0, 0]"), burst(1), second)), 100, 100), green);
    EXPECT_EQ(color_at(draw(with_children(square("[1, 0, 0]", ", 'layer': 1"), burst(1), second)), 100, 100), red);

    const Player& first = play(square("[1, 0, 0]"));
    const Player& later = play(square("[0, 1, 0]"));
    EXPECT_EQ(color_at(look(), 100, 100), green);
    const rp_transform nearer{{0, 0, 1}};
    host->check(rp_instance_teleport(host->context(), first.instance, &nearer));
    EXPECT_EQ(color_at(look(), 100, 100), red);
    host->check(rp_pool_set_layer(host->context(), later.pool, 1));
    EXPECT_EQ(color_at(look(), 100, 100), green);
}

TEST_P(Order, each_view_of_a_frame_has_its_own_camera_viewport_and_sort) {
    play(pair(", 'sides': 'front'"));
    const Target color(gpu(), {200, 100}, scene_format);
    const Target depth(gpu(), color.size, depth_format);
    const HostBuffer download(gpu(), VkDeviceSize{8} * 200 * 100, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    // The second looks from behind, and is upside down.
    const std::array views = {camera_view({{0, 0, 5}, {}, 90}, {}, {0, 0, 100, 100, 0, 1}), [] {
                                  rp_vk_view view =
                                      camera_view({{0, 1, -5}, {0, 1, 0}, 90}, {}, {0, 0, 100, 100, 0, 1});
                                  view.viewport = {100, 100, 100, -100, 0, 1};
                                  return view;
                              }()};
    host->frame([&](VkCommandBuffer commands) {
        host->check(rp_vk_prepare_draw(host->context(), views.data(), 2));
        record_pass(commands, {&color, 0.0F}, {&depth, 0.0F}, [&] {
            for (const uint32_t view : {0, 1}) {
                vkCmdSetViewport(commands, 0, 1, &views.at(view).viewport);
                host->check(rp_vk_draw(host->context(), view, RP_PHASE_ALL));
            }
        });
        record_download(commands, color, download);
    });
    // The high byte of a half float.
    const auto shines = [&](size_t x, size_t y, size_t channel) {
        return download.bytes[8 * (200 * y + x) + 2 * channel + 1] != 0;
    };
    EXPECT_TRUE(shines(50, 50, 0) && !shines(50, 50, 1));
    EXPECT_TRUE(shines(150, 42, 1) && !shines(150, 42, 0));
    EXPECT_FALSE(shines(150, 58, 1));
}

ON_BOTH_BACKENDS(Interpolation);

TEST_P(Interpolation, between_steps_it_moves_grows_and_turns_evenly) {
    host->check(rp_context_set_interpolation(host->context(), 1));
    Player& player = play(Sketch{.emitter = burst(1) + ", 'position': [-4, 0, 0], 'direction': [1, 0, 0], 'speed': 8",
                                 .system = "'lifetime': 1, 'size': [0.5, {'ramp': 'rise', 'scale': 8}], " + solid(),
                                 .top = "'step': 0.25, " + rise},
                          0.5);
    for (int frame = 0; frame < 10; ++frame, player.advance(0.05)) {
        const double age = 0.25 + 0.05 * frame;
        EXPECT_THAT(box_of(look()), IsBox(15 + 160 * age, 100 - 80 * age, 25 + 160 * age, 100 + 80 * age, 0.01))
            << frame;
    }
}

TEST_P(Interpolation, a_particle_appears_at_the_moment_of_its_birth) {
    host->check(rp_context_set_interpolation(host->context(), 1));
    Player& player = play(
        Sketch{.emitter = burst(1, 0.1) + ", 'speed': 10", .system = "'size': 1, " + solid(), .top = "'step': 0.25"},
        0.25);
    player.advance(0.05);
    EXPECT_EQ(total_red(look()), 0);
    player.advance(0.1);
    EXPECT_THAT(box_of(look()), IsBox(90, 80, 110, 100, 0));
}

TEST_P(Interpolation, a_bounce_is_never_drawn_under_the_floor) {
    host->check(rp_context_set_interpolation(host->context(), 1));
    // Its steps end at heights of 4, 1 and 2.
    Player& player = play(Sketch{.emitter = burst(1) + ", 'position': [0, 4, 0], 'speed': -12",
                                 .colliders = {"'type': 'plane', 'restitution': 1"},
                                 .system = "'size': 1, " + solid(),
                                 .top = "'step': 0.25"},
                          0.5);
    for (int frame = 0; frame < 5; ++frame, player.advance(0.05))
        EXPECT_THAT(box_of(look()), IsBox(90, 70 - 4 * frame, 110, 90 - 4 * frame, 0)) << frame;
}

TEST_P(Interpolation, a_trail_moves_evenly_and_a_ribbons_tail_does_not_jump_as_particles_die) {
    host->check(rp_context_set_interpolation(host->context(), 1));
    Player& player = play(Sketch{.emitter = burst(1) + ", 'position': [-4, 0, 0], 'direction': [1, 0, 0], 'speed': 4",
                                 .system = "'size': 1, " + solid(", 'type': 'trail', 'duration': 0.6"),
                                 .top = "'step': 0.1"},
                          1.1);
    for (int frame = 0; frame < 10; ++frame, player.advance(0.025))
        EXPECT_THAT(box_of(look()), IsBox(52 + 2 * frame, 90, 100 + 2 * frame, 110, 0)) << frame;
    players.clear();
    Player& ribbon = play(Sketch{.emitter = "'rate': 10, 'direction': [1, 0, 0], 'speed': 4",
                                 .system = "'size': 1, 'lifetime': 1, " + solid(", 'type': 'ribbon'"),
                                 .top = "'step': 0.1"},
                          2);
    // It ends a step and an interval short of the lifetime.
    for (int frame = 0; frame < 10; ++frame, ribbon.advance(0.025)) EXPECT_EQ(box_of(look())[2], 164) << frame;
}

TEST_P(Interpolation, a_ribbon_with_a_birth_in_each_step_starts_at_its_emitter) {
    host->check(rp_context_set_interpolation(host->context(), 1));
    Player& player = play(Sketch{.emitter = "'rate': 10, 'direction': [1, 0, 0], 'speed': 8",
                                 .system = "'size': 1, " + solid(", 'type': 'ribbon'"),
                                 .top = "'step': 0.1"});
    for (int frame = 0; frame < 10; ++frame, player.advance(0.02)) EXPECT_EQ(box_of(look())[0], 100) << frame;
}

TEST_P(Interpolation, the_sort_goes_by_the_moment_that_is_drawn) {
    host->check(rp_context_set_interpolation(host->context(), 1));
    // They pass each other at 0.6 s.
    Sketch sketch = pair("");
    sketch.emitter += ", 'velocities': [[0, 0, 0], [0, 0, 4]]";
    sketch.top += ", 'step': 0.25";
    Player& player = play(sketch, 0.75);
    player.advance(0.08);
    EXPECT_EQ(color_at(look(), 100, 100), red);
    player.advance(0.04);
    EXPECT_EQ(color_at(look(), 100, 100), green);
}

}  // namespace
}  // namespace rparticle::test
