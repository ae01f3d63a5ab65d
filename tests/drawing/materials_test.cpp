// Blends, textures, flipbooks and layers.
#include <fmt/core.h>
#include <stb/stb_image_write.h>
#include <tinyexr.h>

#include <cmath>

#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(Materials);

/// It covers the pixels from 20 to 180, and lives for a second.
Sketch card(const std::string& render, const std::string& system = "") {
    save("white.tga", image_file(1, 1, {255, 255, 255, 255}));
    // Red grows to the right and green downwards. As data, each level is the place of its texel's middle.
    std::vector<uint8_t> texels;
    for (int i = 0; i < 255 * 255; ++i)
        texels.insert(texels.end(), {static_cast<uint8_t>(i % 255), static_cast<uint8_t>(i / 255), 51, 255});
    save("uv.tga", image_file(255, 255, texels));
    return {.emitter = burst(1), .system = "'size': 8, 'lifetime': 1, " + system + solid(", " + render), .top = rise};
}

const std::string uv = "{'file': 'uv.tga', 'content': 'data'";

auto shows_uv(double u, double v) {
    return IsNear(u, v, 0.2, 0.012);
}

TEST_P(Materials, each_blend_has_its_equation) {
    stage.scenery.background = {0.2F, 0.4F, 0.6F};
    const auto blended = [&](const std::string& blend, const std::string& alpha = "0.75") {
        return color_at(draw(card("'blend': '" + blend + "'", "'color': [0.8, 0.4, 0, " + alpha + "], ")), 100, 100);
    };
    EXPECT_THAT(blended("alpha"), IsNear(0.65, 0.4, 0.15, 0.007));
    EXPECT_THAT(blended("additive"), IsNear(0.8, 0.7, 0.6, 0.007));
    EXPECT_THAT(blended("premultiplied"), IsNear(0.85, 0.5, 0.15, 0.007));
    EXPECT_THAT(blended("multiply"), IsNear(0.17, 0.22, 0.15, 0.007));
    EXPECT_THAT(blended("opaque"), IsNear(0.8, 0.4, 0, 0.007));
    EXPECT_THAT(blended("opaque", "0.4"), IsNear(0.2, 0.4, 0.6, 0.007));
}

TEST_P(Materials, a_premultiplied_texture_can_glow_where_it_covers_nothing) {
    stage.scenery.background = {0, 0, 0.5F};
    save("glow.tga", image_file(1, 1, {255, 0, 0, 0}));
    EXPECT_THAT(color_at(draw(card("'blend': 'premultiplied', 'texture': 'glow.tga'")), 100, 100),
                IsNear(1, 0, 0.5, 0.007));
}

TEST_P(Materials, colours_and_textures_keep_their_high_range_and_srgb_is_decoded) {
    const std::string folder = scratch_folder().string();
    const std::vector<uint8_t> grey(size_t{8} * 8, 137);
    const std::array<float, 3> bright = {48, 16, 2};
    ASSERT_NE(stbi_write_png((folder + "/grey.png").c_str(), 8, 8, 1, grey.data(), 0), 0);
    ASSERT_NE(stbi_write_jpg((folder + "/grey.jpg").c_str(), 8, 8, 1, grey.data(), 100), 0);
    ASSERT_EQ(SaveEXR(bright.data(), 1, 1, 3, 0, (folder + "/bright.exr").c_str(), nullptr), TINYEXR_SUCCESS);
    stage.scenery.exposure_stops = -6;
    EXPECT_THAT(color_at(draw(card("'texture': 'bright.exr'")), 100, 100), IsNear(0.75, 0.25, 0.031, 0.007));
    for (const std::string file : {"grey.png", "grey.jpg"}) {
        EXPECT_THAT(
            color_at(draw(card("'texture': '" + file + "'", "'color': [12, 4, 0], 'intensity': 16, ")), 100, 100),
            IsNear(0.75, 0.25, 0, 0.01));
    }
}

/// Three columns and two rows of 5 x 5 texels. As data, cell n has a red of n / 5.
std::string flipbook(const std::string& settings) {
    std::vector<uint8_t> texels;
    for (int i = 0; i < 15 * 10; ++i)
        texels.insert(texels.end(), {static_cast<uint8_t>(51 * (i % 15 / 5 + 3 * (i / 75))), 255, 0, 255});
    save("book.tga", image_file(15, 10, texels));
    return "'texture': {'file': 'book.tga', 'content': 'data', 'columns': 3, 'rows': 2" + settings + "}";
}

double frame_at(const Picture& picture, size_t x = 100, size_t y = 100) {
    return 5 * color_at(picture, x, y)[0];
}

TEST_P(Materials, a_flipbook_shows_each_cell_in_turn_and_nothing_of_its_neighbours) {
    for (const std::string size : {"8", "0.1"}) {
        Player& player = play(
            replaced(card(flipbook(", 'fps': 10, 'blend_frames': false")), json("'size': 8"), json("'size': " + size)),
            0.05);
        for (int frame = 0; frame < 8; ++frame, player.play(0.1)) {
            const Picture picture = look();
            const std::vector<Pixel> pixels = lit(picture);
            EXPECT_EQ(pixels.size(), size == "8" ? 25600U : 4U);
            for (const Pixel p : pixels)
                ASSERT_NEAR(frame_at(picture, static_cast<size_t>(p.x), static_cast<size_t>(p.y)), frame % 6, 0.03);
        }
        players.clear();
    }
}

TEST_P(Materials, frames_blend_and_follow_life_a_rate_or_a_value) {
    const auto frame = [&](const std::string& settings, double seconds) {
        return frame_at(draw(card(flipbook(settings)), seconds));
    };
    EXPECT_NEAR(frame("", 0.5), 2.5, 0.03);
    EXPECT_NEAR(frame(", 'blend_frames': false", 0.95), 5, 0.03);
    EXPECT_NEAR(frame(", 'fps': 10, 'frames': 5", 0.45), 2, 0.03);
    EXPECT_NEAR(frame(", 'fps': 10, 'loop': false", 0.9), 5, 0.03);
    EXPECT_NEAR(frame(", 'fps': 0, 'frame': {'ramp': 'rise', 'scale': -4, 'offset': 4}", 0.3), 2.8, 0.03);
    // A rate that changes is added up, a step at a time.
    EXPECT_NEAR(frame(", 'fps': {'ramp': 'rise', 'scale': 24}", 0.5), 24 * 31.0 / 240, 0.03);
}

TEST_P(Materials, a_random_start_is_any_frame_equally_often) {
    std::string points;
    for (int i = 0; i < 600; ++i)
        points += fmt::format("{}[{}, {}, 0]", i == 0 ? "" : ", ", 0.2 * (i % 30), 0.2 * std::floor(i / 30.0));
    const Picture picture =
        draw(Sketch{.emitter = burst(600) + ", 'type': 'points', 'position': [-3, -2, 0], 'points': [" + points + "]",
                    .system = solid(", " + flipbook(", 'fps': 0, 'random_start': true"))});
    std::array<int, 6> counts{};
    for (const Pixel p : lit(picture))
        ++counts.at(std::lround(frame_at(picture, static_cast<size_t>(p.x), static_cast<size_t>(p.y))));
    for (const int count : counts) EXPECT_NEAR(count / 4.0, 100, 30);
}

TEST_P(Materials, an_image_is_tiled_offset_scrolled_turned_and_wrapped) {
    // This pixel is at (0.7, 0.4) of the card.
    const auto seen = [&](const std::string& settings) {
        return color_at(draw(card("'texture': " + uv + settings + "}")), 132, 84);
    };
    EXPECT_THAT(seen(""), shows_uv(0.7, 0.4));
    EXPECT_THAT(seen(", 'tiling': [2, 3]"), shows_uv(0.405, 0.21));
    EXPECT_THAT(seen(", 'tiling': [2, 3], 'wrap': 'mirror'"), shows_uv(0.595, 0.79));
    // At five texels to a pixel, the edge is the mean of the last five.
    EXPECT_THAT(seen(", 'tiling': [2, 3], 'wrap': 'repeat_x'"), shows_uv(0.405, 0.988));
    EXPECT_THAT(seen(", 'tiling': [2, 3], 'wrap': 'clamp'"), shows_uv(0.988, 0.988));
    EXPECT_THAT(seen(", 'offset': [0.1, 0], 'scroll': [0, 1]"), shows_uv(0.6, 0.9));
    EXPECT_THAT(seen(", 'scroll': [{'ramp': 'rise', 'scale': 2}, 0]"), shows_uv(0.7 - 31.0 / 120, 0.4));
    EXPECT_THAT(seen(", 'rotation': 90"), shows_uv(0.6, 0.7));
}

TEST_P(Materials, polar_coordinates_run_round_and_inwards_without_a_seam) {
    const Picture picture = draw(card("'texture': " + uv + ", 'polar': true}"));
    EXPECT_THAT(color_at(picture, 160, 100), shows_uv(0.25, 0.243));
    EXPECT_THAT(color_at(picture, 100, 120), shows_uv(0.495, 0.743));
    camera.eye[0] = camera.target[0] = 0.05F;
    const Picture shifted = draw(card("'texture': " + uv + ", 'polar': true}"));
    for (size_t x = 96; x < 104; ++x) EXPECT_NEAR(color_at(shifted, x, 40)[1], 0.255, 0.012);
}

TEST_P(Materials, layers_multiply_add_mask_and_distort_by_their_channel) {
    const auto seen = [&](const std::string& step, const std::string& texture = "'white.tga'") {
        return color_at(draw(card("'texture': " + texture + ", 'shading': {'image': " + uv + "}, 'type': " + step + "}",
                                  "'color': [0.5, 0.5, 0.5], ")),
                        132, 84);
    };
    EXPECT_THAT(seen("'multiply', 'gain': 2"), shows_uv(0.7, 0.4));
    EXPECT_THAT(seen("'multiply', 'channel': 'green', 'strength': {'ramp': 'rise'}"), IsNear(0.35, 0.35, 0.35, 0.007));
    EXPECT_THAT(seen("'add', 'color': [1, 0.5, 0]"), IsNear(0.85, 0.6, 0.5, 0.01));
    EXPECT_THAT(seen("'add', 'strength': 0.5, 'emissive': true"), IsNear(0.85, 0.7, 0.6, 0.01));
    EXPECT_THAT(seen("'mask'"), IsNear(0.35, 0.35, 0.35, 0.007));
    EXPECT_THAT(seen("'mask', 'channel': 'blue', 'invert': true"), IsNear(0.4, 0.4, 0.4, 0.007));
    // The picture is pushed right by 0.2 and down by 0.1.
    EXPECT_THAT(seen("'distort', 'strength': 0.5", uv + "}"), IsNear(0.25, 0.15, 0.1, 0.007));
}

TEST_P(Materials, a_gradient_map_looks_up_each_pixel_in_both_builds) {
    Sketch sketch = card("'texture': " + uv +
                         "}, 'shading': {'type': 'gradient', 'channel': 'red', 'colors': {'ramp': 'heat'}, "
                         "'gain': {'ramp': 'rise', 'scale': 2}}");
    sketch.top =
        "'ramps': {'rise': {'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 1}]}, 'heat': {'keys': ["
        "{'t': 0, 'value': [0, 0, 1, 0]}, {'t': 0.5, 'value': [1, 0, 0]}, {'t': 1, 'value': [1, 1, 0]}]}}";
    for (const bool preview : {false, true}) {
        const Picture picture = draw(sketch, 0.5, preview);
        EXPECT_THAT(color_at(picture, 132, 84), IsNear(1, 0.405, 0, 0.01));
        EXPECT_THAT(color_at(picture, 60, 84), IsNear(0.253, 0, 0.25, 0.01));
    }
}

/// The most that a level differs by.
int difference(const Picture& one, const Picture& other) {
    int most = 0;
    for (size_t i = 0; i < one.pixels.size(); ++i) most = std::max(most, std::abs(one.pixels[i] - other.pixels[i]));
    return most;
}

// Derivatives need numbers in pixels beside a triangle too, and a preview loads those from its table.
TEST_P(Materials, a_preview_has_no_seams_between_triangles) {
    const std::string tiled = "'texture': " + uv + ", 'tiling': 3, 'rotation': 20}";
    const std::string land = "{'rparticle': 1, 'terrains': {'t': {'cells': 8, 'size': [8, 2, 8], 'shading': []}}";
    const std::vector<std::string> effects = {
        card(tiled), card(tiled + ", 'shading': {'type': 'distort', 'image': " + uv + "}}"), json(land + "}"),
        json(land + ", 'waters': {'w': {'terrain': 't', 'level': 2, 'cells': 8, 'foam': 9, 'period': 4}}}")};
    camera = {{0, 3, 5}, {0, 0, 0}, 90};
    for (const std::string& effect : effects)
        EXPECT_LE(difference(draw(effect, 0.5, true), draw(effect, 0.5, false)), 2) << effect;
}

TEST_P(Materials, erosion_eats_the_darkest_first_and_has_an_edge) {
    const auto eroded = [&](const std::string& more) {
        return draw(card("'shading': {'type': 'erode', 'image': " + uv + ", 'wrap': 'clamp'}, " + more + "}"));
    };
    EXPECT_THAT(box_of(eroded("'amount': {'ramp': 'rise'}, 'softness': 0")), IsBox(100, 20, 180, 180, 1));
    EXPECT_EQ(total_red(eroded("'amount': 0, 'softness': 0.3")), 25600);
    EXPECT_EQ(total_red(eroded("'amount': 1, 'edge_width': 0.3")), 0);
    // It fades in from a level of 0.3 to 0.5, and the edge's colour fades out from there to 0.7.
    const Picture edged = eroded("'softness': 0.2, 'edge_width': 0.2, 'edge_color': [1, 0, 0]");
    EXPECT_THAT(color_at(edged, 84, 100), IsNear(0.505, 0, 0, 0.015));
    EXPECT_THAT(color_at(edged, 116, 100), IsNear(1, 0.505, 0.505, 0.02));
}

TEST_P(Materials, a_projected_image_stays_in_place_and_a_spot_spreads) {
    const std::string projector = "'shading': {'type': 'project', 'rotation': [90, 0, 0], 'image': " + uv + "}, ";
    for (const std::string turn : {"", "'rotation': 30, "})
        EXPECT_THAT(color_at(draw(card(projector + "'size': 4}", turn)), 116, 92), shows_uv(0.705, 0.405));
    EXPECT_THAT(color_at(draw(card(projector + "'spot': true, 'position': [0, 0, 8]}")), 132, 84), shows_uv(0.7, 0.4));
    EXPECT_EQ(total_red(draw(card(projector + "'spot': true, 'position': [0, 0, -8]}"))), 0);
}

TEST_P(Materials, a_grid_has_a_line_at_the_edge_of_each_cell) {
    const Picture picture = draw(card("'shading': {'type': 'grid', 'cells': 4, 'color': [1, 0, 0]}"));
    EXPECT_THAT(color_at(picture, 60, 80), IsNear(1, 0, 0, 0.001));
    EXPECT_THAT(color_at(picture, 62, 80), IsNear(1, 1, 1, 0));
}

}  // namespace
}  // namespace rparticle::test
