// Points, streaks and billboards.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(Sprites);

/// It is at the origin after half a second.
Sketch arriving(const Vector& velocity, const std::string& system) {
    const auto [x, y, z] = velocity;
    return {.emitter = fmt::format("{}, 'position': [{}, {}, {}], 'direction': [{}, {}, {}], 'speed': {}", burst(1),
                                   -x / 2, -y / 2, -z / 2, x, y, z, distance(velocity, {})),
            .system = system};
}

TEST_P(Sprites, a_point_has_its_pixels_at_any_distance) {
    const Picture picture =
        draw(Sketch{.emitter = burst(2) + ", 'type': 'points', 'points': [[-2, 0, 0], [10, 0, -20]]",
                    .system = solid(", 'type': 'point', 'pixels': 6")});
    EXPECT_EQ(total_red(picture), 72);
    EXPECT_THAT(box_of(picture), IsBox(57, 97, 143, 103, 0));
}

TEST_P(Sprites, what_is_thinner_than_its_least_width_keeps_its_light) {
    const auto light = [&](const std::string& system) {
        return total_red(draw(Sketch{.emitter = burst(1), .system = system}));
    };
    EXPECT_NEAR(light("'size': 0.05, " + solid(", 'type': 'point'")), 1, 0.02);
    EXPECT_EQ(light("'size': [0.01, 2], " + solid()), 0);
    EXPECT_NEAR(light("'size': [0.01, 2], " + solid(", 'min_pixels': 2")), 0.2 * 40, 0.15);
}

TEST_P(Sprites, a_streak_takes_its_tail_colour_as_it_fades) {
    const Picture picture = draw(arriving(
        {8, 0, 0},
        "'size': [1, 0], " + solid(", 'type': 'streak', 'stretch': 0.5, 'tail_fade': 1, 'tail_color': [1, 0, 0]")));
    const double left = 1 - 39.5 / 80;
    EXPECT_THAT(color_at(picture, 60, 100), IsNear(left, left * left, left * left, 0.007));
}

TEST_P(Sprites, a_streak_can_grow_from_its_birth_and_be_shaped_along_its_length) {
    Sketch sketch = arriving({4, 0, 0}, "'size': [{'ramp': 'tent', 'over': 'along'}, 0], " +
                                            solid(", 'type': 'streak', 'stretch': 9, 'grow': true, 'segments': 2"));
    sketch.top = "'ramps': {'tent': {'keys': [{'t': 0, 'value': 0}, {'t': 0.5, 'value': 4}, {'t': 1, 'value': 0}]}}";
    const Picture picture = draw(sketch);
    EXPECT_THAT(box_of(picture), IsBox(60, 60, 100, 140, 1));
    EXPECT_NEAR(total_red(picture), 1600, 40);
}

TEST_P(Sprites, what_follows_velocity_is_a_steady_square_at_rest_and_along_the_view) {
    for (const std::string render : {", 'type': 'streak', 'stretch': 0.001", ", 'facing': 'velocity'"}) {
        for (const Camera& view : {front, orthographic(front)}) {
            camera = view;
            for (const Vector& velocity : {Vector{0, 0, 3}, Vector{0, 0, -3}, Vector{1e-7F, 0, 3}, Vector{1e-9F, 0, 0}})
                EXPECT_THAT(box_of(draw(arriving(velocity, "'size': 2, " + solid(render)))),
                            IsBox(80, 80, 120, 120, 0));
        }
    }
}

TEST_P(Sprites, a_billboard_can_lead_with_its_top) {
    const Picture picture =
        draw(arriving({3, 0, 4}, "'size': [1, 4], " + solid(", 'facing': 'velocity', 'pivot': [0, 0.5]")));
    EXPECT_THAT(box_of(picture), IsBox(20, 90, 100, 110, 0));
}

TEST_P(Sprites, a_billboard_turns_round_an_axis_or_lies_across_it) {
    // The camera looks down by 60 degrees, and from the side.
    camera = orthographic({{3, 5 * std::numbers::sqrt3_v<float>, 4}, {0, 0, 0}});
    const auto box = [&](const std::string& render) {
        return box_of(draw(Sketch{.emitter = burst(1), .system = "'size': [2, 4], " + solid(render)}));
    };
    EXPECT_THAT(box(", 'facing': 'axis'"), IsBox(80, 80, 120, 120, 0));
    camera = orthographic(above);
    EXPECT_THAT(box(", 'facing': 'plane'"), IsBox(80, 60, 120, 140, 0));
    EXPECT_THAT(box(", 'facing': 'plane', 'axis': [0, 1, 1.7320508]"), IsBox(80, 80, 120, 120, 0));
    EXPECT_THAT(box(", 'facing': 'axis', 'axis': [1, 0, 0]"), IsBox(60, 80, 140, 120, 0));
}

TEST_P(Sprites, a_billboard_lies_on_the_surface_that_it_or_its_parent_hit) {
    camera = orthographic(front);
    const std::string mark = "'size': 4, " + solid(", 'facing': 'surface'");
    Sketch falling{.emitter = burst(1) + ", 'position': [0, 1, 0], 'speed': -10",
                   .colliders = {"'type': 'plane', 'rotation': [30, 0, 0], 'response': 'stick'"},
                   .system = mark};
    EXPECT_THAT(box_of(draw(falling)), IsBox(60, 80, 140, 120, 0));
    falling.system = "'render': []";
    EXPECT_THAT(box_of(draw(with_children(falling, "'trigger': {'system': 's', 'on': 'collision'}", mark))),
                IsBox(60, 80, 140, 120, 0));
}

TEST_P(Sprites, a_billboard_on_any_wall_is_upright) {
    for (const Vector& normal : {Vector{0, 0, -1}, Vector{1, 0, 0}, Vector{-1, 0, 0}}) {
        camera = {{5 * normal[0], 0, 5 * normal[2]}, {}, 90};
        const std::string render =
            fmt::format(", 'facing': 'plane', 'axis': [{}, 0, {}], 'pivot': -0.5", normal[0], normal[2]);
        EXPECT_THAT(box_of(draw(Sketch{.emitter = burst(1), .system = "'size': [1, 2], " + solid(render)})),
                    IsBox(100, 60, 120, 100, 0));
    }
}

TEST_P(Sprites, a_billboard_turns_about_its_pivot) {
    const Picture picture = draw(
        Sketch{.emitter = burst(1), .system = "'size': [1, 4], 'rotation': 90, " + solid(", 'pivot': [0.5, -0.5]")});
    EXPECT_THAT(box_of(picture), IsBox(20, 100, 100, 120, 0));
}

TEST_P(Sprites, a_camera_offset_brings_it_through_a_wall_and_leaves_it_in_place) {
    play(Sketch{.emitter = burst(1) + ", 'position': [0, 0, 1]",
                .system = "'size': 20, 'color': [0, 0, 0], " + solid(", 'blend': 'opaque'")});
    const auto box = [&](const std::string& offset) {
        return box_of(draw(Sketch{.emitter = burst(1) + ", 'position': [2, 0, 0]",
                                  .system = "'size': 1, " + solid(", 'camera_offset': " + offset)}));
    };
    EXPECT_THAT(box("0.9"), IsBox(0, 0, 0, 0, 0));
    EXPECT_THAT(box("1.3"), IsBox(130, 90, 150, 110, 0));
}

TEST_P(Sprites, a_system_can_have_several_renderers) {
    const Picture picture =
        draw(Sketch{.emitter = burst(1),
                    .system = "'size': 2, 'color': [0.25, 0, 0], 'render': [{'pattern': 'solid', 'blend': 'additive'}, "
                              "{'type': 'mesh', 'blend': 'additive', 'sides': 'front'}, {'type': 'point', 'pixels': 4, "
                              "'pattern': 'solid', 'blend': 'additive'}]"});
    EXPECT_NEAR(color_at(picture, 81, 81)[0], 0.25, 0.005);
    EXPECT_NEAR(color_at(picture, 110, 100)[0], 0.5, 0.005);
    EXPECT_NEAR(color_at(picture, 100, 100)[0], 0.75, 0.005);
}

TEST_P(Sprites, a_renderer_has_a_size_and_a_colour_of_its_own) {
    for (const std::string type : {"billboard", "ribbon"}) {
        const Picture picture =
            draw(Sketch{.emitter = "'rate': 60, 'speed': 4",
                        .system = "'size': 1, 'color': [1, 0.5, 1], " +
                                  solid(", 'size': 3, 'color': [1, 0.5, 0], 'type': '" + type + "'")});
        EXPECT_EQ(extent(lit(picture), [](Pixel p) { return p.x; }), 60) << type;
        EXPECT_THAT(color_at(picture, 100, 80), IsNear(1, 0.25, 0, 0.005)) << type;
    }
}

TEST_P(Sprites, a_ramp_can_run_over_the_age_in_seconds) {
    const Picture picture = draw(Sketch{.emitter = burst(1, 0.25),
                                        .system = "'size': {'ramp': 'rise', 'over': 'age', 'scale': 8}, " + solid(),
                                        .top = rise});
    EXPECT_THAT(box_of(picture), IsBox(80, 80, 120, 120, 0));
}

TEST_P(Sprites, every_shape_follows_the_scale_of_its_instance) {
    camera = orthographic(front);
    for (const std::string render :
         {"'billboard'", "'point'", "'streak', 'stretch': 0.4", "'mesh'", "'ribbon'", "'trail'",
          "'beam', 'attach': 'start'", "'blade', 'rotation': [0, 0, {'ramp': 'rise', 'period': 1, 'scale': 180}]"}) {
        std::array<std::array<double, 4>, 2> boxes{};
        for (const float scale : {1.0F, 2.0F}) {
            Player& player =
                play(Sketch{.emitter = "'rate': 20, 'speed': 3, 'direction': [1, 0, 0], 'position': [0, -1, 0]",
                            .system = "'size': 0.5, " + solid(", 'type': " + render),
                            .top = rise},
                     0);
            const rp_transform scaled{.scale = scale};
            host->check(rp_instance_teleport(host->context(), player.instance, &scaled));
            host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), 0.5)); });
            boxes.at(scale == 1 ? 0 : 1) = box_of(look());
            players.clear();
        }
        EXPECT_GT(boxes[0][2] - boxes[0][0], 15) << render;
        for (size_t edge = 0; edge < 4; ++edge)
            EXPECT_NEAR(boxes[1][edge] - 100, 2 * (boxes[0][edge] - 100), 2) << render;
    }
}

TEST_P(Sprites, a_random_value_is_the_same_at_birth_at_the_vertices_and_in_the_pixels) {
    const std::string luck = "{'min': 0, 'max': 1, 'random': 'luck'}";
    const Picture picture = draw(Sketch{
        .emitter = burst(5) +
                   ", 'type': 'points', 'direction': [1, 0, 0], 'speed': {'min': 0, 'max': 8, 'random': 'luck'}, "
                   "'points': [[0, 4, 0], [0, 3, 0], [0, 2, 0], [0, 1, 0], [0, 0, 0]]",
        .system = "'size': 0.5, 'color': [1, " + luck + ", 1], " +
                  solid(", 'shading': {'type': 'gradient', 'colors': [1, 1, " + luck + "]}")});
    std::set<double> draws;
    for (size_t row = 20; row <= 100; row += 20) {
        std::vector<Pixel> pixels = lit(picture);
        std::erase_if(pixels, [&](Pixel p) { return std::abs(p.y - static_cast<double>(row)) > 5; });
        const double x = mean(pixels, [](Pixel p) { return p.x; });
        const double drawn = *draws.insert((x - 100) / 80).first;
        EXPECT_THAT(color_at(picture, static_cast<size_t>(x), row), IsNear(1, drawn, drawn, 0.015));
    }
    EXPECT_GT(*draws.rbegin() - *draws.begin(), 0.3);
}

}  // namespace
}  // namespace rparticle::test
