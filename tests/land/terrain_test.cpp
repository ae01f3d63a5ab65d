// Terrains: their fractals and strokes, and particles on them.
#include <stb/stb_image.h>

#include <numbers>

#include "land/lands.h"
#include "physics/bodies.h"
#include "resources/land.h"
#include "support/drawing.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

std::string alone(const std::string& terrain) {
    return json("{'rparticle': 1, 'terrains': {'t': {" + terrain + "}}}");
}

Land land_of(const std::string& terrain, Compiler& compiler = shared_compiler()) {
    return *build(alone(terrain), {.preview = true}, compiler).terrains.at("t").land;
}

std::string painted(const std::string& strokes, const std::string& form = "flat") {
    return "'form': '" + form + "', 'strokes': [" + strokes + "]";
}

double roughness_of(const Land& land) {
    double sum = 0;
    for (int i = 120; i < 136; ++i)
        sum += std::abs(land.height(i - 1, 128) + land.height(i + 1, 128) - 2 * land.height(i, 128));
    return sum;
}

TEST(Fractals, hang_on_their_seed_alone_and_have_their_form) {
    Compiler fresh;
    EXPECT_EQ(land_of("'variation': 3").heights, land_of("'variation': 3, 'position': [1, 2, 3]", fresh).heights);
    EXPECT_NE(land_of("'variation': 3").heights, land_of("'variation': 4").heights);
    EXPECT_GT(roughness_of(land_of("'roughness': 0.7")), 5 * roughness_of(land_of("'roughness': 0.2")));
    for (int seed = 0; seed < 5; ++seed) {
        const Land island = land_of(fmt::format("'form': 'island', 'variation': {}", seed));
        const Land coast = land_of(fmt::format("'form': 'coast', 'variation': {}", seed));
        EXPECT_GT(island.height(128, 128), 0.35);
        for (int i = 0; i <= 256; i += 8) {
            EXPECT_LT(std::max({island.height(i, 0), island.height(0, i), coast.height(i, 256)}), 0.05);
            EXPECT_GT(coast.height(i, 0), 0.25);
        }
    }
}

TEST(Strokes, each_brush_does_its_work_within_its_circle) {
    const Land raised =
        land_of("'size': [20, 4, 10], " + painted("{'strength': 1, 'radius': 0.125, 'dabs': '0.5 0.5 0.5 0.5'}"));
    EXPECT_FLOAT_EQ(raised.height(128, 128), 0.25 + 2 * 0.03);
    EXPECT_FLOAT_EQ(raised.height(128 + 16, 128), raised.height(128, 128 + 32)) << "it is round in metres";
    EXPECT_EQ(raised.height(128 + 32, 128), 0.25);
    EXPECT_FLOAT_EQ(land_of(painted("{'brush': 'lower', 'strength': 1, 'dabs': '0 1'}")).height(0, 256), 0.22);

    std::string often;
    for (int i = 0; i < 30; ++i) often += "0.5 0.5 ";
    const auto worked = [&](const std::string& brush) {
        return land_of(
            "'roughness': 0.8, " +
            painted("{'brush': '" + brush + "', 'color': [1, 0, 0], 'strength': 1, 'dabs': '" + often + "'}", "hills"));
    };
    const Land hills = land_of("'roughness': 0.8");
    EXPECT_LT(roughness_of(worked("smooth")), 0.2 * roughness_of(hills));
    EXPECT_NEAR(worked("flatten").height(138, 120), hills.height(128, 128), 1e-4);
    EXPECT_EQ(worked("color").heights, hills.heights);
    EXPECT_NEAR(worked("color").paint[hills.index(130, 130)].r, 1, 1e-4);
    EXPECT_EQ(worked("color").paint[hills.index(170, 130)].a, 0);
}

TEST(Strokes, a_compiler_that_has_seen_the_earlier_ones_gives_the_same_land_and_needs_no_new_shader) {
    std::string strokes;
    const Build first = build(alone(painted("", "hills")), {.preview = true});
    const size_t compilations = shared_compiler().shaders.compilations();
    for (const char* brush : {"raise", "smooth", "color", "flatten", "erase", "lower"}) {
        strokes += fmt::format("{}{{'brush': '{}', 'dabs': '0.4 0.5 0.45 0.52'}}", strokes.empty() ? "" : ", ", brush);
        EXPECT_EQ(build(alone(painted(strokes, "hills")), {.preview = true}).asset.structure_hash,
                  first.asset.structure_hash);
    }
    EXPECT_EQ(shared_compiler().shaders.compilations(), compilations);
    Compiler fresh;
    EXPECT_EQ(build(alone(painted(strokes, "hills")), {.preview = true}).asset.shared_words,
              build(alone(painted(strokes, "hills")), {.preview = true}, fresh).asset.shared_words);
    EXPECT_EQ(first.asset.systems[0]->renderers[0]->vertices_per_particle, 3 * (131'072 + 2 * 4 * 257))
        << "with its sides";
}

TEST(Strokes, become_ordinary_images_that_give_the_same_land) {
    const Land land = land_of(
        painted("{'dabs': '0.3 0.5'}, {'brush': 'color', 'color': [0.2, 0.5, 1], 'dabs': '0.6 0.5'}", "island"));
    const std::string file = save("h.png", heights_as_png(land)).string();
    save("c.png", paint_as_png(land));
    EXPECT_NE(stbi_is_16_bit(file.c_str()), 0);
    const Land again = land_of("'heights': 'h.png', 'colors': 'c.png'");
    for (size_t i = 0; i < land.heights.size(); ++i) {
        ASSERT_NEAR(again.heights[i], land.heights[i], 1e-5);
        for (int part = 0; part < 4; ++part) ASSERT_NEAR(again.paint[i][part], land.paint[i][part], 0.004);
    }
}

TEST(LandChecks, faults_are_named_with_their_place) {
    std::string endless;
    for (int i = 0; i < 20'000; ++i) endless += "0.5 0.5 ";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {alone("'heights': 'none.png'"), R"(terrain "t", heights: cannot read "none.png")"},
             {alone(painted("{'dabs': '0.5 x'}")), "expected pairs of numbers"},
             {alone(painted("{'dabs': '0.5 nan'}")), "expected pairs of numbers"},
             {alone(painted("{'radius': 1, 'dabs': '" + endless + "'}")), "and the limit is 1000000000"},
             {alone("'hills': {'min': 1, 'max': 2}"), "it must be a constant"},
             {Sketch{.colliders = {"'type': 'terrain', 'terrain': 'hils'"}, .top = "'terrains': {'hills': {}}"},
              R"(unknown terrain "hils"; did you mean "hills"?)"},
             {Sketch{.colliders = {"'type': 'terrain', 'terrain': 't', 'position': [1, 0, 0]"},
                     .top = "'terrains': {'t': {}}"},
              R"(unknown property "position")"},
             {Sketch{.fields = {"'type': 'buoyancy'"}}, R"(it does nothing without a "water")"},
             {Sketch{.top = "'terrains': {'s': {}}"}, "no system, terrain or water can have the same"}})
        EXPECT_THAT(diagnostics_of(text), HasSubstr(message));
}

ON_CPU_AND_VULKAN(Terrains);

double bumps(double x, double z) {
    return 1.5 + std::sin(0.5 * x) * std::cos(0.4 * z);
}

std::string placed_bumps() {
    return replaced(terrain_of(20, 4, bumps), "'size'", "'position': [5, -1, 0], 'rotation': [0, 90, 0], 'size'");
}

/// A quarter turn about Y takes the terrain's +X to -Z.
double height_over_bumps(const Vector& at) {
    return at[1] - (bumps(-at[2], at[0] - 5) - 1);
}

TEST_P(Terrains, particles_are_born_on_the_ground_that_suits_and_land_on_it) {
    const Particles born = play(Sketch{.emitter = "'type': 'terrain', 'terrain': 't', 'lowest': 1.5, 'steepest': 20, "
                                                  "'launch': 'normal', 'speed': 1e-4, " +
                                                  burst(500),
                                       .top = placed_bumps()},
                                0.1);
    EXPECT_GT(born.count, 400);
    for (size_t i = 0; i < born.count; ++i) {
        EXPECT_NEAR(height_over_bumps(born.positions[i]), 0, 0.005);
        EXPECT_GE(born.positions[i][1], 0.5);
        EXPECT_GE(born.velocities[i][1], 1e-4 * std::cos(20.01 * degree));
    }
    const Particles fallen =
        play(Sketch{.emitter = "'type': 'box', 'size': [15, 0, 15], 'position': [5, 4, 0], " + burst(200),
                    .fields = {gravity},
                    .colliders = {"'type': 'terrain', 'terrain': 't', 'response': 'stick'"},
                    .top = placed_bumps()},
             2);
    ASSERT_EQ(fallen.count, 200);
    for (const Vector& at : fallen.positions) EXPECT_NEAR(height_over_bumps(at), 0, 0.005);
}

TEST_P(Terrains, a_walker_stays_on_the_ground_of_a_subeffect) {
    save("walk.rparticle",
         std::string(Sketch{.emitter = "'type': 'terrain', 'terrain': 't', 'lowest': 2.2, " + burst(40),
                            .fields = {"'type': 'wander'", "'type': 'seek', 'position': [5, 0, 0]"},
                            .colliders = {"'type': 'terrain', 'terrain': 't'"},
                            .system = "'solver': {'type': 'flock', 'motor': 'walk', 'speed': 1.5, 'top_speed': 2}",
                            .top = placed_bumps()}));
    const auto player =
        start(json("{'rparticle': 1, 'subeffects': {'x': {'file': 'walk.rparticle', 'position': [0, 10, 0]}}}"));
    player->play(0.1);
    const Particles first = player->particles(0);
    ASSERT_GT(first.count, 10);
    for (int i = 0; i < 4; ++i) {
        player->play(0.5);
        for (const Vector& at : player->particles(0).positions) EXPECT_NEAR(height_over_bumps(at), 10, 0.015);
    }
    EXPECT_GT(distance(player->particles(0).positions[0], first.positions[0]), 1);
}

TEST_P(Terrains, one_stays_through_loops_and_does_not_keep_an_effect_from_finishing) {
    const auto looping = start(Sketch{.top = "'duration': 0.2, 'loop': true, 'terrains': {'t': {'cells': 4}}"});
    looping->play(1);
    EXPECT_EQ(looping->particles(1).count, 1);
    EXPECT_EQ(looping->particles(1).dropped, 0);
    const auto once = start(Sketch{.top = "'duration': 0.2, 'terrains': {'t': {'cells': 4}}"});
    for (int i = 0; i < 6; ++i) once->play(0.2);
    rp_status status{sizeof status};
    host->check(rp_instance_get_status(host->context(), once->instance, &status));
    EXPECT_EQ(status.state, RP_STATE_FINISHED);
}

ON_BOTH_BACKENDS(DrawnTerrain);

TEST_P(DrawnTerrain, it_shows_its_paint_where_that_was_put_and_a_ridge_shades_the_ground) {
    camera = orthographic(above);
    const std::string grey =
        "'low_color': [0.4, 0.4, 0.4], 'middle_color': [0.4, 0.4, 0.4], 'high_color': [0.4, 0.4, 0.4], 'grain': 0, ";
    const Picture dabbed = draw(alone(
        grey + "'size': [10, 1, 10], " +
        painted("{'brush': 'color', 'color': [1, 0, 0], 'strength': 1, 'dabs': '0.8 0.3 0.8 0.3 0.8 0.3 0.8 0.3'}")));
    EXPECT_GT(color_at(dabbed, 160, 60)[0], 10 * color_at(dabbed, 160, 60)[1]);
    EXPECT_NEAR(color_at(dabbed, 60, 160)[0] / color_at(dabbed, 60, 160)[1], 1, 0.2);

    // The sun stands toward -X, so the shadow lies toward +X.
    const std::string wall = terrain_of(10, 4, [](double x, double) { return std::abs(x) < 0.2 ? 4 : 0; });
    const auto shade = [&](const std::string& more) {
        const Picture picture =
            draw(json("{'rparticle': 1, " + replaced(wall, "'size'", grey + more + "'size'") + "}"));
        return color_at(picture, 125, 100)[0] / color_at(picture, 75, 100)[0];
    };
    EXPECT_LT(shade(""), 0.6);
    EXPECT_NEAR(shade("'shading': {'type': 'lit', 'shadows': false}, "), 1, 0.25);
}

TEST_P(DrawnTerrain, a_view_with_fewer_cells_joins_the_heights_at_their_corners) {
    camera = orthographic(front);
    // Ridges of 3 m, 2 m apart, of which four cells find only the tops.
    const std::string ridges =
        terrain_of(8, 3, [](double x, double) { return 1.5 + 1.5 * std::cos(std::numbers::pi * x); }, 32);
    const std::string unlit = "'shading': [], 'steep_color': [4, 4, 4], 'size'";
    play(json("{'rparticle': 1, " + replaced(ridges, "'size'", unlit) + "}"));
    const auto with_cells = [&](uint32_t cells) {
        stage.resize(200, 200, {.land_cells = cells});
        return look();
    };
    const Picture fine = with_cells(0);
    const Picture coarse = with_cells(4);
    EXPECT_THAT(box_of(fine), IsBox(20, 40, 180, 106, 1));
    EXPECT_THAT(box_of(coarse), IsBox(20, 40, 180, 106, 1));
    EXPECT_NEAR(lit(fine).size(), 160 * (30 + 6), 80);
    EXPECT_NEAR(lit(coarse).size(), 160 * (60 + 6), 80);
    EXPECT_EQ(with_cells(33).pixels, fine.pixels);
    EXPECT_THAT(box_of(with_cells(1)), IsBox(20, 40, 180, 106, 1));
}

}  // namespace
}  // namespace rparticle::test
