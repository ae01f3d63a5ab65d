#include <cmath>
#include <numbers>

#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(Meshes);

constexpr double pi = std::numbers::pi;

Sketch mesh(const std::string& render, const std::string& system = "'size': 8") {
    save("cube.obj", cube_file());
    return {.emitter = burst(1), .system = system + ", 'render': {'type': 'mesh', " + render + "}", .top = rise};
}

TEST_P(Meshes, generated_shapes_have_their_areas_and_face_outwards) {
    const auto area = [&](const std::string& shape, const Camera& view) {
        camera = orthographic(view);
        return total_red(draw(mesh("'segments': 96, 'rings': 48, 'sides': 'front', 'shape': " + shape))) / 400;
    };
    EXPECT_NEAR(area("'sphere'", front), 16 * pi, 0.2);
    EXPECT_NEAR(area("'cylinder'", front), 64, 0.01);
    EXPECT_NEAR(area("'cylinder', 'top_radius': 0.5", front), 48, 0.1);
    EXPECT_NEAR(area("'cone'", front), 32, 0.1);
    EXPECT_NEAR(area("'cone'", above), 16 * pi, 0.2);
    EXPECT_NEAR(area("'ring', 'inner_radius': 0.75", above), 7 * pi, 0.1);
    EXPECT_NEAR(area("'arc', 'angle': 90", above), 3 * pi, 0.1);
    EXPECT_EQ(area("'ring'", {{0, -5, 0}, {}}), 0);
}

TEST_P(Meshes, a_texture_runs_round_a_shape_with_its_top_up_or_outwards) {
    // Red grows to the right and green downwards, between the middles of its texels.
    save("uv.tga", image_file(2, 2, {0, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255, 255, 255, 0, 255}));
    const auto shows = [](double u, double v) { return IsNear(2 * u - 0.5, 2 * v - 0.5, 0, 0.015); };
    const std::string textured = "'texture': 'uv.tga', 'sides': 'front', 'segments': 96, 'shape': ";
    camera = orthographic(front);
    EXPECT_THAT(color_at(draw(mesh(textured + "'cylinder'")), 140, 80), shows(0.5 + 30.4 / 360, 60.5 / 160));
    EXPECT_THAT(color_at(draw(mesh(textured + "'sphere'")), 100, 60), shows(0.5, 60.4 / 180));
    camera = orthographic(above);
    EXPECT_THAT(color_at(draw(mesh(textured + "'ring'")), 100, 165), shows(0.5, 14.5 / 40));
    EXPECT_THAT(color_at(draw(mesh(textured + "'arc', 'angle': 180")), 70, 151), shows(0.5 + 29.8 / 180, 20.65 / 40));
}

TEST_P(Meshes, a_model_is_sized_by_the_particle_and_hangs_on_its_pivot) {
    camera = orthographic(front);
    EXPECT_THAT(box_of(draw(mesh("'file': 'cube.obj', 'pivot': [0, -1, 0], 'sides': 'front'", "'size': [2, 1, 0.5]"))),
                IsBox(60, 60, 140, 100, 0));
}

TEST_P(Meshes, a_model_tumbles_or_points_along_its_velocity) {
    camera = orthographic(front);
    EXPECT_THAT(box_of(draw(mesh("'file': 'cube.obj'", "'size': [2, 1, 0.5], 'tumble': [180, 0, 0]"))),
                IsBox(60, 90, 140, 110, 0));
    Sketch dart = mesh("'shape': 'cone', 'facing': 'velocity'", "'size': [2, 4, 2]");
    dart.emitter += ", 'speed': 2, 'direction': [-1, 0, 0]";
    const std::vector<Pixel> pixels = lit(draw(dart));
    EXPECT_NEAR(pixels.size(), 1600, 10);
    // A triangle's centroid is a third of the way from its base.
    EXPECT_NEAR(mean(pixels, [](Pixel p) { return p.x; }), 120 - 80.0 / 3, 0.3);
}

TEST_P(Meshes, a_models_vertex_colours_and_alpha_multiply_the_particles) {
    save("fade.ply",
         "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
         "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"
         "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
         "-1 -1 0 255 255 0 0\n1 -1 0 255 255 0 255\n1 1 0 255 255 0 255\n-1 1 0 255 255 0 0\n4 0 1 2 3\n");
    const std::string look = "'size': 4, 'color': [1, 0.5, 1]";
    EXPECT_THAT(color_at(draw(mesh("'file': 'fade.ply'", look)), 60, 90), IsNear(40.5 / 160, 40.5 / 320, 0, 0.005));
    EXPECT_THAT(color_at(draw(mesh("'file': 'fade.ply', 'vertex_colors': false", look)), 60, 90),
                IsNear(1, 0.5, 1, 0.005));
}

TEST_P(Meshes, vertices_can_be_offset_and_lifted_along_their_normals) {
    save("white.tga", image_file(1, 1, {255, 255, 255, 255}));
    camera = orthographic(front);
    EXPECT_THAT(
        box_of(draw(mesh("'shading': {'type': 'displace', 'image': 'white.tga', 'height': 0.25}", "'size': 4"))),
        IsBox(40, 40, 160, 160, 0));
    const Picture sheared = draw(mesh(
        "'shape': 'cylinder', 'shading': {'type': 'displace', 'offset': [{'ramp': 'rise', 'over': 'along'}, 0, 0]}",
        "'size': 4"));
    EXPECT_THAT(box_of(sheared), IsBox(60, 60, 160, 140, 0));
    EXPECT_NEAR(total_red(sheared), 6400, 1);
    const Picture lumpy = draw(mesh("'shading': {'type': 'displace', 'height': 0.2}", "'size': 5"));
    const auto from_middle = [](Pixel p) { return std::hypot(p.x - 100, p.y - 100); };
    EXPECT_NEAR(from_middle(std::ranges::max(lit(lumpy), {}, from_middle)), 63, 7);
}

TEST_P(Meshes, a_translucent_mesh_shows_its_front_over_its_back) {
    // Its back is black, and its front white, each at half an alpha.
    save("sides.tga", image_file(4, 1, {0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255}));
    const Picture picture = draw(mesh("'shape': 'cylinder', 'texture': 'sides.tga'", "'size': 4, 'alpha': 0.5"));
    for (const size_t x : {85, 115}) EXPECT_NEAR(color_at(picture, x, 100)[0], 0.5, 0.01);
}

TEST_P(Meshes, each_of_many_heavy_meshes_is_drawn_once) {
    camera = orthographic(front);
    Sketch sketch = mesh("'blend': 'additive', 'sides': 'front'", "'size': 1, 'alpha': 0.0078125, 'lifetime': 0.5");
    sketch.emitter = "'rate': 180";
    EXPECT_NEAR(color_at(draw(sketch, 1.3), 100, 100)[0] * 128, 90, 0.6);
}

}  // namespace
}  // namespace rparticle::test
