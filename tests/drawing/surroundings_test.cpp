// Materials that depend on the camera and on the host's scene.
#include <cmath>

#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(Surroundings);

/// It faces the camera, and fills the picture.
Sketch sheet(double z, const std::string& render, const std::string& color = "[1, 1, 1]") {
    return {.emitter = burst(1) + ", 'position': [0, 0, " + std::to_string(z) + "]",
            .system = "'size': 100, 'color': " + color + ", " + solid(", " + render)};
}

/// Its radius is 80 pixels. At (148, 100) its normal is about (0.6, 0, 0.8).
Sketch ball(const std::string& shading, const std::string& color = "[1, 1, 1]") {
    return {.emitter = burst(1),
            .system = "'size': 8, 'color': " + color +
                      ", 'render': {'type': 'mesh', 'sides': 'front', 'segments': 128, "
                      "'rings': 64, 'shading': " +
                      shading + "}"};
}

std::vector<Camera> every_camera() {
    std::vector<Camera> cameras = {front, front, orthographic(front), orthographic(front)};
    cameras[1].reversed_depth = cameras[3].reversed_depth = false;
    return cameras;
}

TEST_P(Surroundings, what_is_opaque_hides_and_softens_through_every_camera) {
    play(sheet(-1, "'blend': 'opaque'", "[0, 0, 1]"));
    for (const Camera& view : every_camera()) {
        camera = view;
        const auto seen = [&](double z, const std::string& render) {
            return color_at(draw(sheet(z, render, "[1, 0, 0]")), 150, 30);
        };
        const std::string soft = "'shading': {'type': 'soft', 'distance': 2}";
        EXPECT_THAT(seen(-1.1, "'blend': 'additive'"), IsNear(0, 0, 1, 0));
        EXPECT_THAT(seen(-1.1, "'blend': 'opaque'"), IsNear(0, 0, 1, 0));
        EXPECT_THAT(seen(-0.5, soft), IsNear(0.25, 0, 0.75, 0.007));
        EXPECT_THAT(seen(1.5, soft), IsNear(1, 0, 0, 0));
    }
}

TEST_P(Surroundings, with_no_scene_behind_it_a_soft_particle_is_whole) {
    const std::string soft = "'shading': {'type': 'soft'}";
    EXPECT_EQ(total_red(draw(sheet(0, soft))), 40000);
    play(Sketch{.emitter = burst(1) + ", 'position': [99, 0, 0]", .system = solid(", 'blend': 'opaque'")});
    for (const Camera& view : every_camera()) {
        camera = view;
        EXPECT_EQ(total_red(draw(sheet(0, soft))), 40000);
    }
}

TEST_P(Surroundings, it_fades_near_the_camera) {
    const std::string fade = "'shading': {'type': 'near_fade', 'gone': 1, 'whole': 3}";
    EXPECT_NEAR(color_at(draw(sheet(3.5, fade)), 10, 10)[0], 0.25, 0.005);
    EXPECT_EQ(total_red(draw(sheet(4.1, fade))), 0);
}

TEST_P(Surroundings, fog_colours_what_covers_and_fades_what_adds) {
    stage.scenery = {.fog_color = {0, 0, 1}, .fog_start = 1, .fog_density = 0.25F};
    const double clear = std::exp(-1);
    const std::string fog = "'shading': {'type': 'fog'}";
    EXPECT_THAT(color_at(draw(sheet(0, fog, "[1, 0, 0, 0.5]")), 100, 100),
                IsNear(clear / 2, 0, (1 - clear) / 2, 0.005));
    EXPECT_THAT(color_at(draw(sheet(0, fog + ", 'blend': 'additive'", "[1, 0, 0]")), 100, 100),
                IsNear(clear, 0, 0, 0.005));
    stage.scenery.fog_density = 0;
    camera = orthographic({{0, 0.5F, 10}, {}});
    const Picture floor = draw(sheet(0, "'facing': 'plane', 'shading': {'type': 'fog', 'horizon': true}", "[1, 0, 0]"));
    EXPECT_THAT(color_at(floor, 100, 100), IsNear(1 - clear, 0, clear, 0.007));
}

TEST_P(Surroundings, fresnel_grows_towards_the_rim) {
    camera = orthographic(front);
    const double rim = std::pow(1 - std::sqrt(1 - std::pow(70.5 / 80, 2)), 2);
    const auto seen = [&](const std::string& more) {
        return color_at(draw(ball("{'type': 'fresnel', 'power': 2, " + more + "}", "[1, 0, 0]")), 170, 100);
    };
    EXPECT_THAT(seen("'color': [0, 2, 0]"), IsNear(1, 2 * rim, 0, 0.01));
    EXPECT_THAT(seen("'mode': 'fade_rim'"), IsNear(1 - rim, 0, 0, 0.01));
    EXPECT_THAT(seen("'mode': 'fade_middle'"), IsNear(rim, 0, 0, 0.01));
}

TEST_P(Surroundings, the_sun_and_the_sky_light_it_by_its_normal) {
    camera = orthographic(front);
    stage.scenery = {
        .sun_direction = {2, 0, 0}, .sun_color = {1, 0, 0}, .sky_color = {0, 1, 0}, .ground_color = {0, 0, 1}};
    const Picture plain = draw(ball("{'type': 'lit'}"));
    EXPECT_THAT(color_at(plain, 148, 100), IsNear(0.606, 0.5, 0.5, 0.01));
    EXPECT_THAT(color_at(plain, 80, 52), IsNear(0, 0.797, 0.203, 0.01));
    EXPECT_THAT(color_at(draw(ball("{'type': 'lit', 'translucency': 1, 'emission': 0.25}")), 51, 100),
                IsNear(0.447, 0.75, 0.75, 0.012));
    // A highlight lies where the normal is half way between the sun and the eye.
    const Picture shiny = draw(ball("{'type': 'lit', 'specular': 0.5, 'gloss': 20}", "[0, 0, 0]"));
    EXPECT_NEAR(color_at(shiny, 156, 100)[0], 0.5, 0.007);
    EXPECT_NEAR(color_at(shiny, 140, 100)[0], 0.5 * std::pow(std::cos(std::asin(40.5 / 80) - std::atan(1)), 20), 0.007);
}

TEST_P(Surroundings, a_normal_map_turns_with_its_billboard_and_roundness_makes_a_ball) {
    camera = orthographic(front);
    // (0.6, 0, 0.8), under a sun to the right and a sky above.
    save("tilt.tga", image_file(1, 1, {204, 128, 230, 255}));
    stage.scenery = {.sun_direction = {1, 0, 0}, .sun_color = {1, 0, 0}, .sky_color = {0, 1, 0}, .ground_color = {}};
    const auto seen = [&](const std::string& normals, const std::string& system = "") {
        return color_at(
            draw(Sketch{.emitter = burst(1),
                        .system = system + "'size': 8, " +
                                  solid(", 'shading': [{'type': 'normals', " + normals + "}, {'type': 'lit'}]")}),
            148, 100);
    };
    EXPECT_THAT(seen("'image': 'tilt.tga'"), IsNear(0.6, 0.5, 0, 0.01));
    EXPECT_THAT(seen("'image': 'tilt.tga'", "'rotation': 90, "), IsNear(0, 0.8, 0, 0.01));
    EXPECT_THAT(seen("'roundness': 1"), IsNear(0.606, 0.5, 0, 0.01));
    const std::string octahedron =
        replaced(replaced(ball("[{'type': 'normals', 'faceted': true}, {'type': 'lit'}]"), "128", "4"), "64", "2");
    EXPECT_THAT(color_at(draw(octahedron), 110, 90), IsNear(0.577, 0.789, 0, 0.01));
}

TEST_P(Surroundings, an_effects_own_light_falls_on_it) {
    stage.scenery = {.sun_color = {}, .sky_color = {}, .ground_color = {}};
    play(Sketch{.emitter = burst(1) + ", 'position': [0, 0, 2]",
                .system = "'color': [2, 1, 0, 0.5], 'render': {'type': 'light', 'brightness': 2, 'range': 4}"});
    const Picture picture = draw(sheet(0, "'shading': {'type': 'lit'}"));
    const double window = std::pow(1 - std::pow(0.5, 4), 2);
    EXPECT_THAT(color_at(picture, 100, 100), IsNear(window / 2, window / 4, 0, 0.005));
    EXPECT_THAT(color_at(picture, 171, 100), IsNear(0, 0, 0, 0));
}

TEST_P(Surroundings, a_ball_mirrors_each_face_of_a_cube_map) {
    camera = orthographic(front);
    const std::vector<Vector> faces = {{1, 0, 0}, {0, 1, 1}, {0, 1, 0}, {1, 0, 1}, {0, 0, 1}, {1, 1, 0}};
    std::vector<uint8_t> texels(size_t{48} * 8 * 4);
    for (size_t i = 0; i < texels.size(); ++i) texels[i] = i % 4 == 3 || faces[i / 32 % 6][i % 4] > 0 ? 255 : 0;
    save("cube.tga", image_file(48, 8, texels));
    const Picture picture = draw(ball("{'type': 'reflect', 'image': 'cube.tga', 'strength': 1}"));
    const std::vector<std::pair<size_t, size_t>> places = {{156, 100}, {43, 100},  {100, 43},
                                                           {100, 156}, {100, 100}, {178, 100}};
    for (size_t i = 0; i < faces.size(); ++i)
        EXPECT_LT(distance(color_at(picture, places[i].first, places[i].second), faces[i]), 0.05) << i;
    EXPECT_THAT(
        color_at(draw(ball("{'type': 'reflect', 'image': 'cube.tga', 'strength': 0.25}", "[1, 0, 0]")), 100, 100),
        IsNear(0.75, 0, 0.25, 0.007));
}

TEST_P(Surroundings, refraction_shifts_all_that_is_behind_and_nothing_in_front) {
    save("tilt.tga", image_file(1, 1, {204, 128, 230, 255}));
    for (const Camera& view : every_camera()) {
        camera = view;
        players.clear();
        // It is made first, and drawn last. The shift is 0.6 m.
        play(sheet(0, "'shading': [{'type': 'normals', 'image': 'tilt.tga'}, {'type': 'refract', 'strength': 1}]",
                   "[1, 0.5, 1]"));
        const Picture behind =
            draw(Sketch{.emitter = burst(1) + ", 'position': [0, 0, -0.001]", .system = "'size': 2, " + solid()});
        EXPECT_THAT(box_of(behind), IsBox(92, 80, 132, 120, 0));
        EXPECT_THAT(color_at(behind, 110, 100), IsNear(1, 0.5, 1, 0.007));
        const Picture before = draw(Sketch{.emitter = burst(1) + ", 'position': [0, 0, 0.02]",
                                           .system = "'size': 2, " + solid(", 'blend': 'opaque'")});
        EXPECT_THAT(box_of(before), IsBox(80, 80, 120, 120, 0));
    }
}

}  // namespace
}  // namespace rparticle::test
