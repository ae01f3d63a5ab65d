// What all renderers share, against worked-out values.
#include <cmath>

#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(Drawing);

TEST_P(Drawing, a_billboard_has_its_place_size_and_colour) {
    const Picture picture = draw(Sketch{.emitter = burst(1) + ", 'position': [2, 1, 0]",
                                        .system = "'size': [2, 1], 'color': '#ff8000', " + solid()});
    const std::vector<Pixel> pixels = lit(picture);
    EXPECT_EQ(pixels.size(), 800U);
    EXPECT_NEAR(mean(pixels, [](Pixel p) { return p.x; }), 140, 0.01);
    EXPECT_NEAR(mean(pixels, [](Pixel p) { return p.y; }), 80, 0.01);
    EXPECT_THAT(color_at(picture, 140, 80), IsNear(1, 0.2159, 0, 0.003));
}

TEST_P(Drawing, spin_adds_up_whether_it_is_steady_or_changes) {
    // Each comes to 90 degrees in half a second.
    for (const std::string spin : {"180", "{'ramp': 'rise', 'over': 'time', 'period': 1, 'scale': 696.774}"}) {
        const std::vector<Pixel> pixels = lit(draw(
            Sketch{.emitter = burst(1), .system = "'size': [4, 1], 'spin': " + spin + ", " + solid(), .top = rise}));
        EXPECT_EQ(extent(pixels, [](Pixel p) { return p.x; }), 20) << spin;
        EXPECT_EQ(extent(pixels, [](Pixel p) { return p.y; }), 80) << spin;
    }
}

TEST_P(Drawing, an_oriented_billboard_turns_in_space) {
    // Its long side goes from X to -Z, and then by a quarter turn about X to Y. Its short one ends up along Z.
    for (const std::string tumble : {"180", "{'ramp': 'rise', 'over': 'time', 'period': 1, 'scale': 696.774}"}) {
        const std::string system = "'size': [4, 2], 'orientation': [0, 90, 0], 'tumble': [" + tumble + ", 0, 0], " +
                                   solid(", 'facing': 'orientation'");
        const std::vector<Pixel> pixels =
            lit(draw(Sketch{.emitter = burst(1) + ", 'position': [2.4, 0, 0]", .system = system, .top = rise}));
        EXPECT_EQ(extent(pixels, [](Pixel p) { return p.x; }), 100 * 2.4 / 4 - 100 * 2.4 / 6) << tumble;
        EXPECT_NEAR(extent(pixels, [](Pixel p) { return p.y; }), 100, 1) << tumble;
    }
}

TEST_P(Drawing, a_ramp_runs_along_a_streak) {
    const Picture picture =
        draw(Sketch{.emitter = burst(1) + ", 'speed': 4",
                    .system = "'size': [1, 0], 'color': [{'ramp': 'rise', 'over': 'along'}, 1, 0], " +
                              solid(", 'type': 'streak', 'stretch': 1"),
                    .top = rise});
    EXPECT_THAT(color_at(picture, 100, 80), IsNear(20.5 / 80, 1, 0, 0.005));
}

TEST_P(Drawing, local_particles_are_drawn_where_the_effect_has_taken_them) {
    Player player(*host,
                  load_asset(*host, build(Sketch{.emitter = burst(1) + ", 'position': [1, 0, 0]",
                                                 .system = "'space': 'local', 'size': 0.5, " + solid()})
                                        .asset),
                  GetParam().kind, 0);
    player.play(0.1);
    const rp_transform moved{{-3, 0, 0}, {0, 0, 1, 1}, 2};
    host->check(rp_instance_teleport(host->context(), player.instance, &moved));
    const std::vector<Pixel> pixels = lit(stage.draw(*host, front));
    EXPECT_EQ(pixels.size(), 400U);
    EXPECT_NEAR(mean(pixels, [](Pixel p) { return p.x; }), 40, 0.01);
    EXPECT_NEAR(mean(pixels, [](Pixel p) { return p.y; }), 60, 0.01);
}

TEST_P(Drawing, a_ring_is_brightest_in_the_middle_of_its_width) {
    const Picture picture = draw(
        Sketch{.emitter = burst(1),
               .system = "'size': 8, 'lifetime': 1, 'render': {'shading': {'type': 'ring', 'width': {'ramp': 'rise'}}}",
               .top = rise});
    EXPECT_THAT(color_at(picture, 160, 100), IsNear(1, 1, 1, 0.01));
    EXPECT_NEAR(color_at(picture, 149, 100)[0], 4 * (30.5 / 40) * (9.5 / 40), 0.01);
    EXPECT_THAT(color_at(picture, 135, 100), IsNear(0, 0, 0, 0));
}

TEST_P(Drawing, shading_steps_of_a_user_have_properties_attributes_and_images) {
    save("green.tga", image_file(1, 1, {0, 255, 0, 255}));
    save("paint.glsl", R"(/* rparticle fragment 1
{"kind": "shading", "attributes": {"own_side": {"type": "uint"}},
 "properties": {"red": {"type": "float", "default": 0}, "mask": {"type": "image"}}}
*/
void birth(Self self, inout Particle p, Birth at) { p.own_side = uint(p.position.x > 0.0); }
void shade(Self self, Particle p, inout Pixel pixel) {
    if (pixel.uv.y > 0.5) discard;
    if (mask_given) pixel.color.rgb *= mask_sample(pixel.uv).rgb;
    pixel.color.rb += vec2(self.red, float(p.own_side) * fwidth(pixel.uv.x) * 10.0);
})");
    const Sketch sketch{
        .emitter = "'type': 'points', 'points': [[-2, 0, 0], [2, 0, 0]], " + burst(2),
        .system = "'size': 2, 'lifetime': 2, " + solid(", 'shading': [{'type': 'paint', 'mask': 'green.tga', 'red': "
                                                       "0.5}, {'type': 'paint', 'red': {'ramp': 'rise'}}]"),
        .top = rise};
    for (const bool preview : {false, true}) {
        const Picture picture = draw(sketch, 0.5, preview);
        EXPECT_THAT(color_at(picture, 60, 90), IsNear(0.75, 1, 0, 0.01));
        EXPECT_THAT(color_at(picture, 140, 90), IsNear(0.75, 1, 0.5, 0.01));
        EXPECT_THAT(color_at(picture, 140, 110), IsNear(0, 0, 0, 0));
    }
}

TEST_P(Drawing, a_turned_billboard_stays_a_rectangle_and_turns_anticlockwise) {
    const std::vector<Pixel> pixels =
        lit(draw(Sketch{.emitter = burst(1), .system = "'size': [4, 1], 'rotation': 45, " + solid()}));
    EXPECT_NEAR(extent(pixels, [](Pixel p) { return (p.x - p.y) / std::sqrt(2); }), 80, 1.5);
    EXPECT_NEAR(extent(pixels, [](Pixel p) { return (p.x + p.y) / std::sqrt(2); }), 20, 1.5);
}

TEST_P(Drawing, blends_work_in_linear_light_and_respect_alpha) {
    const auto centre = [&](const std::string& blend) {
        const std::string look = "'size': 1, 'color': [0.4, 0.2, 0, 0.8], 'alpha': 0.625, 'intensity': 2, ";
        return color_at(draw(Sketch{.emitter = burst(2), .system = look + solid(", 'blend': '" + blend + "'")}), 100,
                        100);
    };
    EXPECT_THAT(centre("additive"), IsNear(0.8, 0.4, 0, 0.01));
    EXPECT_THAT(centre("alpha"), IsNear(0.6, 0.3, 0, 0.01));
}

TEST_P(Drawing, a_texture_is_upright_and_its_clear_texels_leave_no_fringe) {
    save("corner.tga", image_file(2, 2, {255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 0, 188, 128}));
    const Picture picture =
        draw(Sketch{.emitter = burst(1), .system = "'size': 8, 'render': {'texture': 'corner.tga'}"});
    EXPECT_THAT(color_at(picture, 30, 30), IsNear(1, 0, 0, 0.005));
    EXPECT_THAT(color_at(picture, 100, 30), IsNear(0.494, 0, 0, 0.01));
    EXPECT_THAT(color_at(picture, 170, 170), IsNear(0, 0, 0.252, 0.005));
}

TEST_P(Drawing, a_shrunken_texture_averages_in_linear_light) {
    std::vector<uint8_t> stripes;
    for (int i = 0; i < 64 * 64; ++i)
        stripes.insert(stripes.end(), {static_cast<uint8_t>(i % 4 == 0 ? 255 : 0), 0, 0, 255});
    save("stripes.tga", image_file(64, 64, stripes));
    const Picture picture =
        draw(Sketch{.emitter = burst(1), .system = "'size': 0.2, 'render': {'texture': 'stripes.tga'}"});
    EXPECT_THAT(color_at(picture, 100, 100), IsNear(0.25, 0, 0, 0.01));
}

TEST_P(Drawing, the_default_texture_is_a_soft_dot) {
    const Picture picture = draw(Sketch{.emitter = burst(1), .system = "'size': 4"});
    EXPECT_NEAR(color_at(picture, 100, 100)[0], 1, 0.01);
    EXPECT_NEAR(color_at(picture, 120, 100)[0], 0.544, 0.01);
    EXPECT_EQ(color_at(picture, 135, 135)[0], 0);
}

TEST_P(Drawing, ramps_run_over_life_in_both_builds) {
    const Sketch sketch{.emitter = burst(1),
                        .system = "'lifetime': 2, 'size': {'ramp': 'grow'}, 'color': {'ramp': 'fade'}, " + solid(),
                        .top =
                            "'ramps': {'grow': {'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 8}]}, "
                            "'fade': {'keys': [{'t': 0, 'value': [1, 0, 0]}, {'t': 1, 'value': [0, 0, 1, 1]}]}}"};
    for (const bool preview : {false, true}) {
        const Picture picture = draw(sketch, 0.5, preview);
        EXPECT_EQ(lit(picture).size(), 1600U);
        EXPECT_THAT(color_at(picture, 100, 100), IsNear(0.75, 0, 0.25, 0.01));
    }
}

TEST_P(Drawing, a_colour_sampled_at_birth_stays_and_a_live_one_follows) {
    for (const bool held : {true, false}) {
        const Sketch sketch{.emitter = burst(1),
                            .system = std::string("'size': 1, 'color': {'param': 'tint'") +
                                      (held ? ", 'sample': 'birth'}, " : "}, ") + solid(),
                            .top = "'parameters': {'tint': {'type': 'color', 'default': [0.3, 0.6, 0.9]}}"};
        Player player(*host, load_effect(*host, sketch), GetParam().kind, 0);
        player.play(0.1);
        const std::array<float, 4> red = {1, 0, 0, 1};
        host->check(rp_instance_set_parameter(host->context(), player.instance, "tint", red.data(), 4));
        const Vector expected = held ? Vector{0.3F, 0.6F, 0.9F} : Vector{1, 0, 0};
        EXPECT_LT(distance(color_at(stage.draw(*host, front), 100, 100), expected), 0.01);
    }
}

TEST_P(Drawing, a_streak_trails_along_its_velocity_and_is_square_at_rest) {
    const std::string look = "'size': 0.2, " + solid(", 'type': 'streak'");
    const std::vector<Pixel> flying = lit(draw(Sketch{
        .emitter = burst(1) + ", 'position': [-10, 0, 0], 'direction': [1, 0, 0], 'speed': 20", .system = look}));
    EXPECT_EQ(extent(flying, [](Pixel p) { return p.x; }), 24);
    EXPECT_EQ(extent(flying, [](Pixel p) { return p.y; }), 4);
    EXPECT_NEAR(mean(flying, [](Pixel p) { return p.x; }), 90, 0.01);
    EXPECT_EQ(lit(draw(Sketch{.emitter = burst(1), .system = look})).size(), 16U);
}

TEST_P(Drawing, every_living_particle_of_every_instance_is_drawn_once) {
    // Each adds 1/512, which a half float sums exactly. The ring has gone round, and holds dead particles too.
    const Sketch sketch{
        .emitter = "'rate': 300",
        .system = "'lifetime': 0.5, 'size': 1, 'alpha': 0.001953125, " + solid(", 'blend': 'additive'")};
    const rp_pool_desc desc{sizeof desc, 4, load_effect(*host, sketch), GetParam().kind};
    rp_instance_desc start{sizeof start};
    host->check(rp_pool_create(host->context(), &desc, &start.pool));
    std::array<rp_instance, 4> instances{};
    for (size_t i = 0; i < instances.size(); ++i) {
        start.transform = {{2.0 * static_cast<double>(i) - 3, 0, 0}, {}, i == 0 ? 2.0F : 1.0F};
        host->check(rp_instance_create(host->context(), &start, &instances[i]));
    }
    host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), 1.3)); });
    host->check(rp_instance_destroy(host->context(), instances[1]));
    host->check(rp_instance_reset(host->context(), instances[2]));
    const Picture picture = stage.draw(*host, front);
    EXPECT_NEAR(color_at(picture, 160, 100)[0] * 512, 150, 1.2);
    EXPECT_EQ(lit(picture).size(), 1600U + 400);
}

TEST_P(Drawing, an_effect_that_has_not_started_draws_nothing) {
    EXPECT_TRUE(lit(draw(fountain(), 0)).empty());
    EXPECT_TRUE(lit(draw(json("{'rparticle': 1}"))).empty());
}

TEST(Stage, both_back_ends_draw_each_example_alike_and_framed) {
    const Stage stage(gpu(), 240, 160, false);
    for (const std::string name : {"fountain", "sparks", "snow"}) {
        const std::filesystem::path file = project_file("examples/" + name + ".rparticle");
        Diagnostics diagnostics;
        const std::optional<Build> built = shared_compiler().build(load(file), file, {}, diagnostics);
        ASSERT_EQ(diagnostics.text(), "");
        std::vector<Picture> pictures;
        for (const Backend& backend : {best_cpu, vulkan}) {
            const std::unique_ptr<Host> host = backend.make_host(2, true);
            Player player(*host, load_asset(*host, built.value_or(Build()).asset), backend.kind, 0);
            player.play(2);
            pictures.push_back(
                stage.draw(*host, frame_points(player.particles(1).positions, {}, std::nullopt, 40, 1.5F)));
        }
        EXPECT_GT(lit(pictures[0]).size(), 100U) << name;
        size_t different = 0;
        for (size_t i = 0; i < pictures[0].pixels.size(); ++i)
            different += std::abs(pictures[0].pixels[i] - pictures[1].pixels[i]) > 16 ? 1 : 0;
        EXPECT_LT(different, pictures[0].pixels.size() / 500) << name;
    }
}

}  // namespace
}  // namespace rparticle::test
