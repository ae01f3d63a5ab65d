// The stage round the effects, against worked-out values. 100 pixels span 10 m at the origin, which is at (50, 50).
#include <cmath>
#include <numbers>

#include "support/drawing.h"

namespace rparticle::test {
namespace {

/// One solid square, which faces the camera.
Sketch square(const std::string& position, const std::string& look, const std::string& render = "'blend': 'alpha'") {
    return {.emitter = burst(1) + ", 'position': " + position,
            .system = look + ", 'render': {'pattern': 'solid', " + render + "}"};
}

class Staging : public testing::Test {
protected:
    void play(const std::string& text, rp_backend backend = RP_BACKEND_CPU, const BuildOptions& options = {}) {
        players.emplace_back(*host, load_asset(*host, build(text, options).asset), backend, 0).play(0.1);
    }

    /// With nothing but the effects on black.
    static std::unique_ptr<Stage> bare_stage(float bloom) {
        auto stage = std::make_unique<Stage>(gpu(), 100, 100, false);
        stage->scenery = {.grid = false, .bloom = bloom};
        return stage;
    }

    std::unique_ptr<Host> host = best_cpu.make_host(1, true);
    std::deque<Player> players;
    Stage plain{gpu(), 100, 100, true};
};

TEST_F(Staging, a_flat_background_is_shown_exactly_on_either_stage) {
    Stage rich(gpu(), 100, 100, false);
    for (Stage* stage : {&plain, &rich}) {
        stage->scenery = {.background = {1, 0.8F, 0.05F}, .grid = false};
        EXPECT_THAT(color_at(stage->draw(*host, above), 3, 97), IsNear(1, 0.8, 0.05, 0.005));
    }
}

TEST_F(Staging, a_checker_has_squares_of_both_colours) {
    plain.scenery = {.background = {1, 0, 0}, .checker = Color{0, 0, 1}};
    const Picture picture = plain.draw(*host, front);
    EXPECT_THAT(color_at(picture, 5, 5), IsNear(1, 0, 0, 0));
    EXPECT_THAT(color_at(picture, 6, 5), IsNear(0, 0, 1, 0));
    EXPECT_THAT(color_at(picture, 6, 6), IsNear(1, 0, 0, 0));
}

TEST_F(Staging, a_landscape_has_its_sky_above_its_ground_in_both_projections) {
    plain.scenery.landscape = Landscape{.zenith = {0, 0, 1}, .horizon = {1, 0, 0}, .ground = {0, 1, 0}};
    for (const Camera& camera : {front, orthographic(front)}) {
        const Picture picture = plain.draw(*host, camera);
        EXPECT_THAT(color_at(picture, 50, 0), IsNear(0, 0, 1, 0.15));
        EXPECT_THAT(color_at(picture, 50, 49), IsNear(1, 0, 0, 0.1));
        EXPECT_THAT(color_at(picture, 50, 99), IsNear(0, 1, 0, 0.01));
    }
}

TEST_F(Staging, fog_dims_the_ground_by_its_distance) {
    plain.scenery = {
        .landscape = Landscape{.ground = {1, 0, 0}}, .fog_color = {0, 0, 1}, .fog_start = 1, .fog_density = 0.25F};
    EXPECT_THAT(color_at(plain.draw(*host, above), 50, 50), IsNear(std::exp(-1), 0, 1 - std::exp(-1), 0.006));
}

TEST_F(Staging, every_named_scenery_differs_and_its_ground_hides_nothing) {
    play(square("[0, -2, 0]", "'size': 2, 'color': [0.3, 0.1, 0]"));
    const std::unique_ptr<Stage> stage = bare_stage(0);
    std::vector<Vector> skies;
    for (const std::string_view name : scenery_names()) {
        stage->scenery = named_scenery(name).value_or(Scenery());
        stage->scenery.bloom = 0;
        const Picture picture = stage->draw(*host, {{0, 1, 5}, {0, -2, 0}, 90});
        EXPECT_THAT(color_at(picture, 50, 50), IsNear(0.3, 0.1, 0, 0.005)) << name;
        EXPECT_THAT(skies, testing::Not(testing::Contains(color_at(picture, 0, 0)))) << name;
        skies.push_back(color_at(picture, 0, 0));
    }
}

TEST_F(Staging, the_grid_has_a_line_every_metre_in_both_projections_but_not_on_a_plain_stage) {
    const std::unique_ptr<Stage> stage = bare_stage(0);
    stage->scenery.grid = true;
    for (const Camera& camera : {above, orthographic(above), orthographic(front)}) {
        const Picture picture = stage->draw(*host, camera);
        for (size_t at = 0; at < 100; ++at) {
            const bool on_line = at % 10 == 0 || at % 10 == 9;
            EXPECT_EQ(color_at(picture, at, 55)[0] > 0, on_line) << at;
            EXPECT_EQ(color_at(picture, 55, at)[0] > 0, on_line) << at;
        }
    }
    EXPECT_EQ(total_red(plain.draw(*host, above)), 0);
}

TEST_F(Staging, an_orthographic_view_keeps_sizes_at_any_depth) {
    play(square("[2, 1, -40]", "'size': 2"));
    for (const bool reversed : {false, true}) {
        Camera camera = orthographic(front);
        camera.reversed_depth = reversed;
        const Picture picture = plain.draw(*host, camera);
        EXPECT_EQ(total_red(picture), 400);
        EXPECT_THAT(color_at(picture, 60, 30), IsNear(1, 1, 1, 0));
        EXPECT_THAT(color_at(picture, 79, 49), IsNear(1, 1, 1, 0));
    }
}

TEST_F(Staging, tone_mapping_spares_dim_light_keeps_fire_orange_and_burns_out_the_brightest) {
    play(square("[0, 0, 0]", "'size': 2, 'color': [0.4, 0.1, 0]"));
    const std::unique_ptr<Stage> stage = bare_stage(0);
    const auto exposed = [&](float stops) {
        stage->scenery.exposure_stops = stops;
        return color_at(stage->draw(*host, front), 50, 50);
    };
    EXPECT_THAT(exposed(0), IsNear(0.4, 0.1, 0, 0.005));
    // From (3.2, 0.8, 0).
    EXPECT_THAT(exposed(3), IsNear(0.992, 0.522, 0.015, 0.01));
    EXPECT_THAT(exposed(10), IsNear(1, 1, 1, 0.01));
}

TEST_F(Staging, bloom_spreads_light_and_keeps_its_sum) {
    play(square("[0, 0, 0]", "'size': 1, 'color': [0.5, 0, 0]"));
    const Picture crisp = bare_stage(0)->draw(*host, front);
    const Picture glowing = bare_stage(2)->draw(*host, front);
    EXPECT_EQ(color_at(crisp, 57, 50)[0], 0);
    EXPECT_GT(color_at(glowing, 57, 50)[0], 2 * color_at(glowing, 65, 50)[0]);
    EXPECT_GT(color_at(glowing, 65, 50)[0], 0);
    EXPECT_LT(color_at(glowing, 50, 50)[0], 0.47);
    EXPECT_NEAR(total_red(glowing), 50, 1.5);
}

TEST_F(Staging, the_glow_of_a_spark_is_steady_as_it_crosses_pixels) {
    play(square("[0, 0, 0]", "'size': 0.1, 'color': [200, 0, 0]"));
    const std::unique_ptr<Stage> stage = bare_stage(1);
    std::vector<double> glows;
    for (const float x : {0.0F, 0.05F, 0.1F, 0.15F, 0.2F, 0.35F}) {
        const Picture picture = stage->draw(*host, {{x, 0, 5}, {x, 0, 0}, 90});
        double glow = 0;
        for (size_t column = 0; column < 100; ++column) glow += color_at(picture, column, 58)[0];
        glows.push_back(glow);
    }
    EXPECT_GT(std::ranges::min(glows), 0.97 * std::ranges::max(glows));
}

TEST_F(Staging, a_transparent_picture_composites_to_what_a_background_would_show) {
    play(Sketch{.emitter = burst(1), .system = "'size': 8, 'color': [0.2, 0.5, 0.9, 0.8]"});
    play(Sketch{.emitter = burst(1), .system = "'size': 6, 'color': [0.3, 0.1, 0], 'render': {'blend': 'additive'}"});
    plain.scenery.background = {0.1F, 0.6F, 0.3F};
    const Picture direct = plain.draw(*host, front);
    plain.scenery.transparent = true;
    const Picture layer = plain.draw(*host, front);
    for (size_t x = 0; x < 100; ++x) {
        const float alpha = static_cast<float>(layer.pixels[4 * (5000 + x) + 3]) / 255;
        Vector over = color_at(layer, x, 50);
        for (size_t c = 0; c < 3; ++c) over[c] = std::lerp(plain.scenery.background[c], over[c], alpha);
        EXPECT_LT(distance(over, color_at(direct, x, 50)), 0.012) << x;
        EXPECT_NEAR(color_at(layer, x, 50)[2], 0.9, 0.02) << x;
    }
}

/// A red lamp, which nothing else lights.
Sketch lamp(const std::string& position) {
    return {.emitter = burst(1) + ", 'position': " + position,
            .system = "'color': [2, 0, 0], 'render': {'type': 'light', 'range': 100}"};
}

TEST_F(Staging, an_effects_light_falls_on_the_ground_by_the_inverse_square) {
    plain.scenery.landscape = Landscape{.ground_albedo = {0.5F, 0.5F, 0.5F}};
    for (const rp_backend backend : {RP_BACKEND_CPU, RP_BACKEND_VULKAN}) {
        players.clear();
        play(lamp("[0.05, 2, 0.05]"), backend);
        const Picture picture = plain.draw(*host, orthographic(above));
        EXPECT_THAT(color_at(picture, 50, 50), IsNear(0.25, 0, 0, 0.005));
        EXPECT_THAT(color_at(picture, 70, 50), IsNear(std::sqrt(0.5) / 8, 0, 0, 0.003));
    }
}

TEST_F(Staging, colliders_are_solids_of_their_own_shape_unless_they_are_hidden) {
    save("cube.obj", cube_file());
    save("slope.tga", image_file(2, 2, {0, 0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255}));
    plain.scenery = {.sun_color = {}, .sky_color = {5, 5, 5}, .ground_color = {5, 5, 5}};
    const auto area = [&](const std::string& collider, const Camera& camera = front) {
        players.clear();
        play(Sketch{.colliders = {collider}}, RP_BACKEND_CPU, {.shows_colliders = true});
        return static_cast<double>(lit(plain.draw(*host, orthographic(camera))).size()) / 100;
    };
    const double pi = std::numbers::pi;
    EXPECT_NEAR(area("'type': 'sphere', 'radius': 1.5, 'scale': 2"), 9 * pi, 0.3);
    EXPECT_NEAR(area("'type': 'box', 'size': [4, 2, 6], 'rotation': [0, 90, 0]"), 12, 0.01);
    EXPECT_NEAR(area("'type': 'capsule', 'radius': 1, 'height': 4"), pi + 8, 0.2);
    EXPECT_NEAR(area("'type': 'mesh', 'file': 'cube.obj', 'position': [4.5, 0, 0]"), 3, 0.01);
    EXPECT_NEAR(area("'type': 'heightfield', 'image': 'slope.tga', 'size': [4, 1, 2]", above), 8, 0.01);
    EXPECT_EQ(area("'type': 'plane'", above), 100);
    EXPECT_EQ(area("'type': 'sphere', 'show': 'hidden'"), 0);
}

TEST_F(Staging, a_collider_takes_the_sun_and_casts_its_shadow_on_the_ground_and_on_others) {
    plain.scenery = {.landscape = Landscape{.ground = {0.5F, 0.5F, 0.5F}},
                     .sun_direction = {-1, 1, 0},
                     .sun_color = {2, 2, 2},
                     .sky_color = {},
                     .ground_color = {}};
    play(Sketch{.colliders = {"'type': 'box', 'size': [1, 0.1, 6], 'position': [0, 3, 0]",
                              "'type': 'box', 'size': [4, 2, 1], 'position': [2, 0, 2]"}},
         RP_BACKEND_CPU, {.shows_colliders = true});
    const Picture picture = plain.draw(*host, orthographic(above));
    EXPECT_NEAR(color_at(picture, 50, 50)[0], 0.2 * 2 * std::sqrt(0.5), 0.005);
    for (const size_t x : {72, 88}) EXPECT_NEAR(color_at(picture, x, 40)[0], 0.5, 0.005);
    for (const size_t x : {77, 83}) EXPECT_EQ(color_at(picture, x, 40)[0], 0);
    for (const size_t x : {62, 78}) EXPECT_NEAR(color_at(picture, x, 70)[0], 0.2 * 2 * std::sqrt(0.5), 0.005);
    for (const size_t x : {67, 73}) EXPECT_EQ(color_at(picture, x, 70)[0], 0);
}

TEST(Framing, a_lone_point_of_one_moment_counts_as_much_as_a_crowd_of_another) {
    Framing framing(40, 2);
    framing.add(std::vector<Point>(5000, {1, 0, 0}), {});
    framing.add(std::vector<Point>{{0, 30, 0}}, {});
    const CameraMatrices matrices = matrices_of(framing.camera(std::nullopt), 2);
    const auto height_in_picture = [&](const Point& point) {
        const auto row = [&](size_t r) {
            const Matrix& m = matrices.view;
            return m[r] * point[0] + m[4 + r] * point[1] + m[8 + r] * point[2] + m[12 + r];
        };
        return matrices.projection[5] * row(1) / row(2);
    };
    EXPECT_NEAR(height_in_picture({1, 0, 0}), -0.92, 1e-3);
    EXPECT_NEAR(height_in_picture({0, 30, 0}), 0.92, 1e-3);
}

}  // namespace
}  // namespace rparticle::test
