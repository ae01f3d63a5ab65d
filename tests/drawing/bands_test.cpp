// Ribbons, trails, blades and beams.
#include <cmath>
#include <numbers>

#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(Bands);

constexpr double pi = std::numbers::pi;

/// After a second, its strip runs from a head at the origin to a tail 4 m to the right.
Sketch stream(const std::string& render, const std::string& system = "'size': 1") {
    return {.emitter = burst(1) + ", 'rate': 60, 'speed': 4, 'direction': [1, 0, 0]",
            .system = system + ", " + solid(", 'type': 'ribbon'" + render),
            .top = rise};
}

double from_middle(Pixel p) {
    return std::hypot(p.x - 100, p.y - 100);
}

/// How many separate patches are lit.
int patches(const Picture& picture) {
    std::set<std::pair<int, int>> left;
    for (const Pixel p : lit(picture)) left.emplace(p.x, p.y);
    int count = 0;
    for (; !left.empty(); ++count) {
        for (std::vector waiting = {*left.begin()}; !waiting.empty();) {
            const auto [x, y] = waiting.back();
            waiting.pop_back();
            if (left.erase({x, y}) > 0) waiting.insert(waiting.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
        }
    }
    return count;
}

TEST_P(Bands, a_ribbon_covers_its_path_once_whatever_its_sort) {
    for (const std::string sort : {"none", "depth", "incremental"}) {
        const Picture picture = draw(stream(", 'sort': '" + sort + "'", "'size': 1, 'alpha': 0.5"), 1);
        EXPECT_THAT(box_of(picture), IsBox(100, 90, 180, 110, 1)) << sort;
        EXPECT_NEAR(total_red(picture), 0.5 * static_cast<double>(lit(picture).size()), 6) << sort;
        EXPECT_NEAR(total_red(picture), 800, 16) << sort;
    }
}

TEST_P(Bands, a_ribbon_tapers_and_takes_ramps_along_it) {
    const Picture tapered =
        draw(stream(", 'taper': 1", "'size': 2, 'color': [1, {'ramp': 'rise', 'over': 'along'}, 0]"), 1);
    EXPECT_NEAR(total_red(tapered), 1600, 30);
    EXPECT_THAT(color_at(tapered, 160, 100), IsNear(1, 0.755, 0, 0.015));
    EXPECT_THAT(color_at(tapered, 160, 107), IsNear(0, 0, 0, 0));
    EXPECT_NEAR(total_red(draw(stream(", 'head_taper': 1", "'size': 2"), 1)), 3200 * 2.0 / 3, 40);
}

TEST_P(Bands, a_texture_is_stretched_over_a_ribbon_or_tiled_along_it) {
    save("ends.tga", image_file(1, 2, {255, 0, 0, 255, 0, 0, 255, 255}));
    const Picture stretched = draw(stream(", 'texture': 'ends.tga'"), 1);
    EXPECT_THAT(color_at(stretched, 110, 100), IsNear(1, 0, 0, 0.01));
    EXPECT_THAT(color_at(stretched, 150, 100), IsNear(0.24, 0, 0.76, 0.025));
    const Picture tiled = draw(stream(", 'texture': 'ends.tga', 'tile_length': 2"), 1);
    for (const size_t x : {110, 150}) EXPECT_THAT(color_at(tiled, x, 100), IsNear(1, 0, 0, 0.06));
    for (const size_t x : {130, 170}) EXPECT_THAT(color_at(tiled, x, 100), IsNear(0, 0, 1, 0.06));
}

TEST_P(Bands, smoothing_rounds_a_polygon_of_particles) {
    camera = orthographic(above);
    const auto radius = [&](const std::string& smoothing) {
        std::vector<Pixel> pixels =
            lit(draw(Sketch{.emitter = "'type': 'disc', 'rim': true, 'radius': 4, 'placement': 'even', " + burst(8),
                            .system = "'size': 0.2, " + solid(", 'type': 'ribbon', 'smoothing': " + smoothing)}));
        std::erase_if(pixels, [](Pixel p) { return p.x > 80; });
        return std::ranges::min(pixels, {}, from_middle);
    };
    // Half way between two of them, on a chord and on a Catmull-Rom spline. The ribbon reaches two pixels further in.
    EXPECT_NEAR(from_middle(radius("1")), 80 * std::cos(pi / 8) - 2, 0.5);
    EXPECT_NEAR(from_middle(radius("8")), 10 * (9 * std::cos(pi / 8) - std::cos(3 * pi / 8)) - 2, 0.5);
}

TEST_P(Bands, there_is_a_strip_for_each_emitter_burst_or_parent) {
    camera = orthographic(front);
    const std::string ribbon = "'size': 0.3, " + solid(", 'type': 'ribbon', 'strip': 'emitter'");
    const std::string two_emitters =
        replaced(replaced(stream("", "'size': 0.3"), json("['e']"), json("['e', 'other']")), json("{'e': {"),
                 json("{'other': {'type': 'directional', 'position': [0, 1, 0], 'rate': 60, 'speed': 2}, 'e': {"));
    EXPECT_EQ(patches(draw(two_emitters)), 2);

    const Sketch rungs{.emitter =
                           "'type': 'points', 'points': [[-1, 0, 0], [0, 0, 0], [1, 0, 0]], 'speed': 8, "
                           "'bursts': [{'count': 3, 'times': 4, 'interval': 0.1}]",
                       .system = ribbon};
    EXPECT_EQ(patches(draw(rungs)), 1);
    const Picture by_burst = draw(replaced(rungs, json("'emitter'"), json("'burst'")));
    EXPECT_EQ(patches(by_burst), 4);
    EXPECT_NEAR(total_red(by_burst), 4 * 40 * 6, 10);

    const std::string rockets = with_children(
        Sketch{.emitter = "'type': 'points', 'points': [[-2, 0, 0], [0, 0, 0], [2, 0, 0]], 'speed': 4, " + burst(3),
               .system = "'render': []"},
        "'trigger': {'system': 's', 'on': 'life'}, 'rate': 60", ribbon);
    EXPECT_EQ(patches(draw(rockets)), 1);
    const Picture by_parent = draw(replaced(rockets, json("'emitter'"), json("'parent'")));
    EXPECT_EQ(patches(by_parent), 3);
    EXPECT_NEAR(total_red(by_parent), 3 * 40 * 6, 36);
}

TEST_P(Bands, an_emitter_that_rests_starts_a_new_strip_in_each_loop) {
    Sketch sketch = stream(", 'break_distance': 'none'", "'size': 0.3");
    sketch.top = "'duration': 0.4, 'loop': true";
    EXPECT_EQ(patches(draw(sketch, 1)), 1);
    sketch.emitter += ", 'duration': 0.35";
    EXPECT_EQ(patches(draw(sketch, 1)), 3);
}

TEST_P(Bands, a_jump_breaks_a_ribbon_by_itself) {
    Sketch sketch = stream("", "'size': 0.3");
    sketch.emitter += ", 'position': [0, {'ramp': 'jump', 'period': 1}, 0]";
    sketch.top = "'ramps': {'jump': {'keys': [{'t': 0.5, 'value': 0}, {'t': 0.5, 'value': 2}]}}";
    EXPECT_EQ(patches(draw(sketch, 1)), 2);
}

TEST_P(Bands, a_pause_in_its_births_does_not_change_its_taper) {
    const Picture picture = draw(
        Sketch{.emitter = "'per_metre': 20, 'position': [{'ramp': 'halt', 'period': 1}, 0, 0]",
               .system = "'size': 2, " + solid(", 'type': 'ribbon', 'taper': 1"),
               .top =
                   "'ramps': {'halt': {'keys': [{'t': 0, 'value': 0}, {'t': 0.2, 'value': 1}, {'t': 0.8, 'value': 1}, "
                   "{'t': 1, 'value': 4}]}}"},
        1);
    EXPECT_NEAR(total_red(picture), 1600, 30);
}

TEST_P(Bands, a_dot_is_tiled_while_a_mask_covers_the_whole) {
    save("ends.tga", image_file(1, 2, {255, 0, 0, 255, 0, 0, 255, 255}));
    const std::string dots = replaced(stream(", 'tile_length': 1"), "solid", "dot");
    EXPECT_EQ(patches(draw(dots, 1)), 4);
    const Picture masked = draw(stream(", 'tile_length': 1, 'shading': {'type': 'mask', 'image': 'ends.tga'}"), 1);
    EXPECT_NEAR(color_at(masked, 120, 100)[0], 1, 0.02);
    EXPECT_NEAR(color_at(masked, 160, 100)[0], 0, 0.02);
}

TEST_P(Bands, a_trail_jumps_with_a_particle_that_wraps_round) {
    EXPECT_THAT(box_of(draw(Sketch{.emitter = burst(1) + ", 'speed': 8",
                                   .fields = {"'type': 'wrap', 'size': 6"},
                                   .system = "'size': 1, " + solid(", 'type': 'trail', 'duration': 0.25")})),
                IsBox(90, 140, 110, 180, 0));
}

TEST_P(Bands, no_ribbon_spans_a_teleport_a_long_gap_or_two_instances) {
    for (const std::string limit : {"'none'", "1"}) {
        const bool teleports = limit == "'none'";
        const Player& player = play(stream(", 'break_distance': " + limit, "'size': 0.3"));
        const rp_transform there{{-3, 3, 0}};
        host->check((teleports ? rp_instance_teleport : rp_instance_move)(host->context(), player.instance, &there));
        for (const double seconds : {1.0 / 60, 0.25})
            host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), seconds)); });
        const Picture picture = look();
        EXPECT_EQ(patches(picture), 2);
        EXPECT_NEAR(total_red(picture), 60 * 6, 20);
        players.clear();
    }
    const rp_pool_desc desc{sizeof desc, 3, load_effect(*host, stream("", "'size': 0.3")), GetParam().kind};
    rp_instance_desc start{sizeof start};
    host->check(rp_pool_create(host->context(), &desc, &start.pool));
    for (rp_instance made{}; start.transform.position[1] < 3; ++start.transform.position[1])
        host->check(rp_instance_create(host->context(), &start, &made));
    host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), 0.5)); });
    EXPECT_EQ(patches(look()), 3);
}

TEST_P(Bands, a_trail_follows_the_arc_that_its_particle_took) {
    camera = orthographic(above);
    for (const std::string space : {"world", "local"}) {
        // Half a turn a second, from +X towards -Z.
        const Picture picture = draw(
            Sketch{.emitter = burst(1) + ", 'position': [4, 0, 0]",
                   .fields = {"'type': 'orbit', 'speed': 180"},
                   .system = "'space': '" + space + "', 'size': 0.4, " + solid(", 'type': 'trail', 'duration': 0.5")},
            1);
        EXPECT_THAT(box_of(picture), IsBox(16, 16, 100, 100, 1));
        EXPECT_NEAR(total_red(picture), 40 * pi * 8, 20);
        for (const Pixel p : lit(picture)) ASSERT_NEAR(from_middle(p), 80, 4.6);
    }
}

TEST_P(Bands, a_young_trail_ends_at_its_birth) {
    EXPECT_THAT(box_of(draw(Sketch{.emitter = burst(1) + ", 'speed': 4",
                                   .system = "'size': 1, " + solid(", 'type': 'trail', 'duration': 2")})),
                IsBox(90, 60, 110, 100, 0));
}

TEST_P(Bands, after_a_rewind_they_are_as_if_played_straight_there) {
    Sketch sketch = fountain(40);
    sketch.system = "'lifetime': 0.6, 'render': [{'type': 'ribbon'}, {'type': 'trail', 'sort': 'incremental'}]";
    const Picture straight = draw(sketch, 0.7);
    Player& player = play(sketch, 1.3);
    EXPECT_NE(look().pixels, straight.pixels);
    host->check(rp_instance_reset(host->context(), player.instance));
    player.play(0.7);
    EXPECT_GT(total_red(straight), 100);
    EXPECT_EQ(look().pixels, straight.pixels);
}

TEST_P(Bands, a_blade_fills_what_the_line_between_two_anchors_swept) {
    const Player& player =
        play(Sketch{.emitter = burst(1) + ", 'rate': 60",
                    .system = solid(", 'type': 'blade', 'start_anchor': 'hilt', 'end_anchor': 'tip'")},
             0);
    for (int frame = 0; frame <= 30; ++frame) {
        const double angle = pi / 2 * frame / 30;
        for (const auto& [name, radius] : {std::pair("hilt", 2.0), std::pair("tip", 4.0)}) {
            const rp_transform place{{radius * std::cos(angle), radius * std::sin(angle), 0}};
            host->check(rp_instance_move_anchor(host->context(), player.instance, name, &place));
        }
        host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), 1.0 / 60)); });
    }
    const Picture picture = look();
    EXPECT_NEAR(total_red(picture), pi / 4 * (80 * 80 - 40 * 40), 80);
    for (const Pixel p : lit(picture)) ASSERT_NEAR(from_middle(p), 60, 20.1);
}

Sketch beam(const std::string& more) {
    return {.emitter = burst(1),
            .system = "'size': 0.2, " + solid(", 'type': 'beam', 'start': [-4, 0, 0], 'end': [4, 0, 0]" + more)};
}

TEST_P(Bands, a_beam_follows_its_ends_without_a_step) {
    host->check(rp_context_set_interpolation(host->context(), 1));
    const Player& player = play(beam(", 'end_anchor': 'target'"));
    EXPECT_THAT(box_of(look()), IsBox(20, 98, 180, 102, 0));
    const rp_transform there{{-8, 3, 0}};
    host->check(rp_instance_move_anchor(host->context(), player.instance, "target", &there));
    host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), 1e-4)); });
    EXPECT_THAT(box_of(look()), IsBox(18, 40, 22, 100, 1));
}

TEST_P(Bands, a_beam_can_bend_reach_part_of_the_way_and_end_at_its_particle) {
    EXPECT_THAT(box_of(draw(beam(", 'bend': [0, 2, 0], 'reach': 0.5"))), IsBox(19, 58, 100, 101, 1));
    EXPECT_THAT(box_of(draw(beam(", 'attach': 'end'"))), IsBox(20, 98, 100, 102, 0));
}

TEST_P(Bands, jitter_keeps_within_its_bounds_spares_the_ends_and_changes_at_its_rate) {
    camera = orthographic(front);
    Player& player = play(beam(", 'jitter': 1, 'roughness': 0, 'kinks': 16, 'jitter_rate': 4"), 0.3);
    const Picture first = look();
    EXPECT_EQ(patches(first), 1);
    EXPECT_THAT(box_of(first), IsBox(20, 83, 180, 117, 6));
    for (const size_t end : {20, 179}) EXPECT_EQ(color_at(first, end, 100)[0], 1);
    player.play(0.15);
    EXPECT_EQ(look().pixels, first.pixels);
    player.play(0.1);
    EXPECT_NE(look().pixels, first.pixels);
}

TEST_P(Bands, branches_fork_off_a_beam_and_thin_out) {
    camera = orthographic(front);
    const std::string forked = ", 'blend': 'additive', 'branches': 12, 'branch_length': 0.2, 'branch_width': 1";
    const auto light = [&](const std::string& angle) {
        Sketch sketch = beam(forked + ", 'branch_angle': " + angle);
        sketch.system = replaced(sketch.system, "'size': 0.2", "'size': 0.4, 'alpha': 0.125");
        return draw(sketch);
    };
    // Each is a triangle, and on average 0.7 as long as it could be.
    EXPECT_NEAR(total_red(light("0")) * 8, 160 * 8 + 12 * (0.7 * 32 * 8 / 2), 230);
    EXPECT_EQ(color_at(light("0"), 100, 94)[0], 0);
    const std::array<double, 4> box = box_of(draw(beam(forked + ", 'branch_angle': 90")));
    EXPECT_THAT(box, IsBox(20, 79, 180, 121, 11));
}

}  // namespace
}  // namespace rparticle::test
