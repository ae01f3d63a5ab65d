// What surfaces, lines and pieces cover.
#include "physics/bodies.h"
#include "support/drawing.h"

namespace rparticle::test {
namespace {

ON_BOTH_BACKENDS(DrawnBodies);

const std::string alone = "'solver': {'type': 'springs', 'collide': 'none', 'substeps': 4}";

TEST_P(DrawnBodies, a_sheet_shows_its_texture_upright_and_a_gap_where_it_is_torn) {
    save("quarters.tga", image_file(2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}));
    // Each half is pinned, and the right one is dragged away.
    Player& player =
        play(Sketch{.emitter = "'type': 'sheet', 'size': [3.5, 2], 'columns': 7, 'rows': 4, 'break_stretch': 0.5, "
                               "'pins': [{'at': [-1.25, 0, 0], 'size': [2, 9, 1]}, "
                               "{'at': [1.25, 0, 0], 'size': [2, 9, 1], 'offset': [{'param': 'gap'}, 0, 0]}]",
                    .system = alone + ", 'render': {'type': 'surface', 'texture': 'quarters.tga'}",
                    .top = "'parameters': {'gap': {'default': 0}}"});
    const Picture whole = look();
    EXPECT_THAT(box_of(whole), IsBox(65, 80, 135, 120, 1));
    EXPECT_THAT(color_at(whole, 82, 89), IsNear(1, 0, 0, 0.1));
    EXPECT_THAT(color_at(whole, 82, 110), IsNear(0, 0, 1, 0.1));
    const float gap = 2;
    host->check(rp_instance_set_parameter(host->context(), player.instance, "gap", &gap, 1));
    player.play(0.2);
    const Picture torn = look();
    EXPECT_THAT(box_of(torn), IsBox(65, 80, 175, 120, 1));
    EXPECT_THAT(color_at(torn, 120, 100), IsNear(0, 0, 0, 0.01));
    EXPECT_NEAR(lit(torn).size(), lit(whole).size(), 100);
}

TEST_P(DrawnBodies, a_rope_is_a_line_and_solids_have_their_outlines) {
    camera = orthographic(front);
    save("cube.obj", cube_file());
    const Picture picture = draw(with_emitters(
        {.emitter = "'type': 'rope', 'points': [[-4, 3, 0], [4, 3, 0]]",
         .system = alone + ", 'size': 0.2, 'render': [{'type': 'lines', 'emitter': 'e'}, {'type': 'surface'}]"},
        {"'type': 'lattice', 'size': 2, 'position': [-2, 0, 0], 'rotation': [0, 45, 0]",
         "'type': 'soft_mesh', 'file': 'cube.obj', 'position': [2, 0, 0]"}));
    const std::vector<Pixel> pixels = lit(picture);
    const auto area = [&](auto is_within) {
        return static_cast<double>(std::ranges::count_if(pixels, is_within)) / 400;
    };
    EXPECT_NEAR(area([](Pixel at) { return at.y < 50; }), 8.2 * 0.2, 0.2);
    EXPECT_NEAR(area([](Pixel at) { return at.y > 50 && at.x < 100; }), 4 * std::numbers::sqrt2, 0.15);
    EXPECT_NEAR(area([](Pixel at) { return at.y > 50 && at.x > 100; }), 4, 0.15);
}

TEST_P(DrawnBodies, pieces_have_their_shapes_and_turn_as_they_tumble) {
    camera = orthographic(front);
    const std::vector<Pixel> pixels = lit(draw(Sketch{
        .emitter = "'type': 'rig', 'tumble': [0, 0, 180], 'pieces': [{'size': [1, 3, 1]}, {'shape': 'sphere', 'size': "
                   "2, 'position': [0, 0, -3]}]",
        .system =
            "'solver': {'type': 'debris', 'spin_damping': 0}, 'render': {'type': 'piece', 'bevel': 0, 'detail': 4}"}));
    // After a quarter of a turn, the box sticks out of the ball at both sides.
    EXPECT_NEAR(extent(pixels, [](Pixel at) { return at.x; }), 60, 2.5);
    EXPECT_NEAR(extent(pixels, [](Pixel at) { return at.y; }), 40, 1.5);
    EXPECT_NEAR(static_cast<double>(pixels.size()) / 400, 3 + 2 * std::numbers::pi / 3 - std::numbers::sqrt3 / 2, 0.15);
}

TEST_P(DrawnBodies, a_model_takes_the_size_and_the_turn_of_each_piece) {
    camera = orthographic(front);
    save("cube.obj", cube_file());
    // The cube is 2 m wide. A quarter of a turn takes the tall piece from the right to the top, and lays it down.
    const Picture picture = draw(Sketch{
        .emitter = "'type': 'rig', 'tumble': [0, 0, 180], 'joints': [{'kind': 'fixed', 'piece': 'b', 'to': 'a'}], "
                   "'pieces': [{'name': 'a', 'size': [1, 3, 1], 'mass': 1, 'position': [1, 0, 0]}, "
                   "{'name': 'b', 'size': 1, 'mass': 1, 'position': [-1, 0, 0]}]",
        .system = "'solver': {'type': 'rigid', 'spin_damping': 0}, "
                  "'render': {'type': 'mesh', 'file': 'cube.obj', 'size': 0.5}"});
    EXPECT_THAT(box_of(picture), IsBox(70, 70, 130, 130, 2.5));
    EXPECT_NEAR(static_cast<double>(lit(picture).size()) / 400, 4, 0.1);
    EXPECT_THAT(color_at(picture, 75, 80), IsNear(1, 1, 1, 0.01));
}

}  // namespace
}  // namespace rparticle::test
