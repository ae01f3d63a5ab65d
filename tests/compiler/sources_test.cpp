// Emitters that are made from data, and even placement.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/playing.h"

namespace rparticle::test {
namespace {

using std::numbers::pi;
using testing::ElementsAre;

constexpr int count = 40000;
/// Four standard deviations of a share near a half.
constexpr double noise = 0.01;

class Sources : public BackendTest {
protected:
    /// With their positions taken back to their births.
    [[nodiscard]] Particles emit(const std::string& members, int births = count) const {
        Particles born = play(Sketch{.emitter = members + ", " + burst(births)}, 1.0 / 60);
        EXPECT_EQ(born.count, births);
        for (uint32_t i = 0; i < born.count; ++i) {
            for (size_t axis = 0; axis < 3; ++axis) born.positions[i][axis] -= born.velocities[i][axis] / 60;
        }
        return born;
    }
};

INSTANTIATE_TEST_SUITE_P(, Sources, testing::ValuesIn(all_backends()), testing::PrintToStringParamName());

double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// A quarter of the unit circle, whose parameter does not run evenly.
const std::string quarter =
    "'type': 'curve', 'degree': 2, 'points': [[1, 0, 0], [1, 1, 0], [0, 1, 0]], 'weights': [1, 1.41421356, 4]";

TEST_P(Sources, a_curve_is_covered_evenly_along_its_length) {
    const Particles born = emit(quarter + ", 'launch': 'tangent', 'speed': 1");
    for (uint32_t i = 0; i < born.count; ++i) {
        ASSERT_NEAR(distance(born.positions[i], {}), 1, 5e-4);
        ASSERT_THAT(born.velocities[i], IsNear(-born.positions[i][1], born.positions[i][0], 0, 2e-3));
    }
    EXPECT_NEAR(mean(born.positions, [](Vector p) { return p[1] < 0.5; }), 1.0 / 3, noise);
}

TEST_P(Sources, a_curve_launches_along_its_normals_on_all_sides) {
    const Particles born = emit("'type': 'curve', 'points': [[0, 0, 0], [3, 4, 0]], 'launch': 'normal', 'speed': 1");
    for (const Vector& velocity : born.velocities) ASSERT_NEAR(dot(velocity, {3, 4, 0}), 0, 1e-5);
    EXPECT_NEAR(mean(born.velocities, [](Vector v) { return v[2] > 0.5; }), 1.0 / 3, noise);
}

TEST_P(Sources, a_texture_emits_by_linear_luminance_times_alpha) {
    save("density.tga", image_file(3, 2, {255, 255, 255, 255, 0, 0,   0, 255, 188, 188, 188, 255,
                                          255, 255, 255, 0,   0, 255, 0, 128, 0,   0,   0,   0}));
    const std::vector<Vector> places = emit("'type': 'texture', 'image': 'density.tga', 'size': [6, 2]").positions;
    const double grey = 0.5029;
    const double green = 0.7152 * 128 / 255;
    const auto share = [&](float left, float top) {
        return mean(places, [&](Vector p) {
            return p[0] >= left && p[0] <= left + 2 && p[2] >= top && p[2] <= top + 1 && p[1] == 0;
        });
    };
    EXPECT_NEAR(share(-3, -1), 1 / (1 + grey + green), noise);
    EXPECT_NEAR(share(1, -1), grey / (1 + grey + green), noise);
    EXPECT_NEAR(share(-3, -1) + share(1, -1) + share(-1, 0), 1, 1e-9);
    EXPECT_NEAR(mean(places, [](Vector p) { return p[0] < -2 && p[2] < -0.5; }), share(-3, -1) / 4, noise);
}

TEST_P(Sources, a_large_texture_keeps_its_densities) {
    std::vector<uint8_t> stripe(size_t{4} * 3000, 255);
    std::fill_n(stripe.begin(), 4 * 2250, 0);
    save("wide.tga", image_file(3000, 1, stripe));
    const std::vector<Vector> places = emit("'type': 'texture', 'image': 'wide.tga', 'size': 4").positions;
    EXPECT_EQ(mean(places, [](Vector p) { return p[0] > 0.999; }), 1);
    EXPECT_NEAR(mean(places, [](Vector p) { return p[0] > 1.5; }), 0.5, noise);
}

TEST_P(Sources, a_mesh_is_covered_evenly_and_launches_along_its_normals) {
    save("cube.obj", cube_file());
    const Particles born = emit("'type': 'mesh', 'file': 'cube.obj', 'scale': 2, 'launch': 'normal', 'speed': 1");
    for (uint32_t i = 0; i < born.count; ++i) ASSERT_NEAR(dot(born.positions[i], born.velocities[i]), 2, 1e-4);
    EXPECT_NEAR(mean(born.positions, [](Vector p) { return p[1] > 1.999 && p[0] > 1; }), 1.0 / 24, noise / 2);

    save("two.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 5 0\nv 0 5 1\nv 4 5 0\nf 1 2 3\nf 4 5 6\n");
    const std::vector<Vector> places = emit("'type': 'mesh', 'file': 'two.obj'").positions;
    EXPECT_NEAR(mean(places, [](Vector p) { return p[1] > 1; }), 0.8, noise);
    EXPECT_NEAR(mean(places, [](Vector p) { return p[0] > 2; }), 0.8 / 4, noise);
}

TEST_P(Sources, colours_come_from_the_texture_or_the_vertices) {
    save("flag.tga", image_file(2, 1, {255, 0, 0, 255, 0, 188, 255, 40}));
    const std::unique_ptr<Player> flag =
        start(Sketch{.emitter = "'type': 'texture', 'image': 'flag.tga', 'colors': true, " + burst(500)});
    save("ramp.obj", "v 0 0 0 0 0 1\nv 1 0 0 1 0 1\nv 0 1 0 0 1 1\nf 1 2 3\n");
    const std::unique_ptr<Player> ramp =
        start(Sketch{.emitter = "'type': 'mesh', 'file': 'ramp.obj', 'colors': true, " + burst(500)});
    advance(0.1);
    const std::vector<Vector> on_flag = flag->particles(0).positions;
    const std::vector<Vector> on_ramp = ramp->particles(0).positions;
    const std::vector<float> flag_tints = read(*flag, 0, "tint", 4);
    const std::vector<float> ramp_tints = read(*ramp, 0, "tint", 4);
    for (size_t i = 0; i < 500; ++i) {
        const bool left = on_flag[i][0] < 0;
        ASSERT_THAT((Vector{flag_tints[4 * i], flag_tints[4 * i + 1], flag_tints[4 * i + 2]}),
                    IsNear(left, left ? 0 : 0.5029, !left, 2e-3));
        ASSERT_EQ(flag_tints[4 * i + 3], 1);
        ASSERT_THAT((Vector{ramp_tints[4 * i], ramp_tints[4 * i + 1], ramp_tints[4 * i + 2]}),
                    IsNear(on_ramp[i][0], on_ramp[i][1], 1, 2e-3));
    }
}

TEST_P(Sources, points_are_taken_in_order_with_their_velocities) {
    const std::string list =
        "'type': 'points', 'points': [[1, 0, 0], [2, 0, 0], [3, 0, 0]], 'velocities': [[0, 0, 5], [0, 0, 6]]";
    const Particles born = emit(list + ", 'speed': 1", 4);
    EXPECT_THAT(born.positions, ElementsAre(IsNear(1, 0, 0, 1e-6), IsNear(2, 0, 0, 1e-6), IsNear(3, 0, 0, 1e-6),
                                            IsNear(1, 0, 0, 1e-6)));
    EXPECT_THAT(born.velocities, ElementsAre(Vector{0, 1, 5}, Vector{0, 1, 6}, Vector{0, 1, 0}, Vector{0, 1, 5}));
    EXPECT_NEAR(mean(emit(list + ", 'placement': 'random'").positions, [](Vector p) { return p[0] == 3; }), 1.0 / 3,
                noise);
}

TEST_P(Sources, an_even_burst_closes_a_ring_and_reaches_both_ends_of_an_arc_or_a_curve) {
    const std::string even = "'placement': 'even', ";
    EXPECT_THAT(
        emit(even + "'type': 'disc', 'rim': true", 4).positions,
        ElementsAre(IsNear(1, 0, 0, 1e-5), IsNear(0, 0, -1, 1e-5), IsNear(-1, 0, 0, 1e-5), IsNear(0, 0, 1, 1e-5)));
    EXPECT_THAT(emit(even + "'type': 'disc', 'rim': true, 'arc': 180", 3).positions,
                ElementsAre(IsNear(1, 0, 0, 1e-5), IsNear(0, 0, -1, 1e-5), IsNear(-1, 0, 0, 1e-5)));
    const std::vector<Vector> along = emit(even + quarter, 7).positions;
    for (size_t i = 0; i < along.size(); ++i)
        EXPECT_THAT(along[i], IsNear(std::cos(i * pi / 12), std::sin(i * pi / 12), 0, 1e-3));
}

TEST_P(Sources, even_directions_and_an_even_stream_keep_apart) {
    const auto nearest = [](const std::vector<Vector>& points) {
        double least = 1e9;
        for (size_t i = 0; i < points.size(); ++i) {
            for (size_t k = 0; k < i; ++k) least = std::min(least, distance(points[i], points[k]));
        }
        return least;
    };
    // A perfect packing of 200 on a sphere has 0.26, and one of 100 on a circle 0.063. Random ones have under 0.02.
    EXPECT_GT(nearest(emit("'type': 'omni', 'placement': 'even', 'speed': 1", 200).velocities), 0.2);
    EXPECT_GT(
        nearest(play(Sketch{.emitter = "'type': 'disc', 'rim': true, 'placement': 'even', 'rate': 100"}, 1).positions),
        0.03);
}

TEST_P(Sources, an_ordered_stream_goes_round_its_places) {
    const Particles born =
        play(Sketch{.emitter = "'type': 'disc', 'rim': true, 'placement': 'ordered', 'places': 7, 'rate': 100"}, 0.5);
    ASSERT_EQ(born.count, 50U);
    for (uint32_t i = 0; i < born.count; ++i)
        EXPECT_THAT(born.positions[i], IsNear(std::cos(i * 2 * pi / 7), 0, -std::sin(i * 2 * pi / 7), 1e-5));
}

TEST(SharedTables, a_file_is_baked_once_and_listed_as_an_input) {
    const std::filesystem::path cube = save("cube.obj", cube_file());
    const Sketch one{.colliders = {"'type': 'mesh', 'file': 'cube.obj'"}};
    const Build both = build(with_children(one, "'rate': 1", "'colliders': ['c0']"));
    EXPECT_EQ(both.asset.shared_words, build(one).asset.shared_words);
    EXPECT_THAT(both.inputs, ElementsAre(cube));
}

TEST(SharedTables, an_image_without_density_is_refused) {
    const std::string black = save("black.tga", image_file(1, 1, {0, 0, 0, 255})).generic_string();
    EXPECT_THAT(diagnostics_of(Sketch{.emitter = "'type': 'texture', 'image': '" + black + "'"}),
                testing::HasSubstr("black or transparent all over"));
}

}  // namespace
}  // namespace rparticle::test
