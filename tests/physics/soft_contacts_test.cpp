// Spring bodies against colliders and against each other.
#include "physics/bodies.h"

namespace rparticle::test {
namespace {

ON_CPU_AND_VULKAN(SoftContacts);

const std::string floor = "'type': 'plane', 'friction': 0.6";
const std::string block = "'type': 'lattice', 'columns': 2, 'rows': 2, 'layers': 2, 'stiffness': 150, 'damping': 1.5";

/// An OBJ file of a closed prism along Z, whose outline is a U: 1.2 m wide, with a floor at 0.3 m and walls up to 0.6
/// m.
std::string trough_file() {
    std::string text;
    for (const double z : {0.3, -0.3}) {
        for (const auto& [x, y] : {std::pair(-0.6, 0.0),
                                   {0.6, 0.0},
                                   {0.6, 0.6},
                                   {0.3, 0.6},
                                   {0.3, 0.3},
                                   {-0.3, 0.3},
                                   {-0.3, 0.6},
                                   {-0.6, 0.6}})
            text += fmt::format("v {} {} {}\n", x, y, z);
    }
    for (const auto& [a, b, c, d] : {std::array{1, 2, 5, 6}, {2, 3, 4, 5}, {1, 6, 7, 8}})
        text += fmt::format("f {} {} {} {}\nf {} {} {} {}\n", a, b, c, d, d + 8, c + 8, b + 8, a + 8);
    for (int i = 1; i <= 8; ++i) text += fmt::format("f {} {} {} {}\n", i, i + 8, i % 8 + 9, i % 8 + 1);
    return text;
}

TEST_P(SoftContacts, every_kind_of_collider_holds_cloth_up) {
    save("cube.obj", cube_file());
    save("level.tga", image_file(2, 2, std::vector<uint8_t>(16, 255)));
    // The top of each is at zero.
    const std::vector<std::string> tops = {
        "'type': 'sphere', 'radius': 2, 'position': [0, -2, 0]", "'type': 'box', 'size': 2, 'position': [5, -1, 0]",
        "'type': 'capsule', 'radius': 1.5, 'height': 4, 'rotation': [90, 0, 0], 'position': [10, -1.5, 0]",
        "'type': 'mesh', 'file': 'cube.obj', 'position': [15, -1, 0]",
        "'type': 'heightfield', 'image': 'level.tga', 'size': [2, 1, 2], 'position': [20, -1, 0]"};
    const Particles cloths = play(
        Sketch{
            .emitter = "'type': 'sheet', 'size': 0.3, 'columns': 3, 'rows': 3, 'rotation': [90, 0, 0], "
                       "'position': [{'ramp': 'row', 'over': 'time', 'period': 0.5}, 1, 0], 'bursts': [{'count': 1, "
                       "'times': 6, 'interval': 0.1}]",
            .fields = {gravity},
            .colliders = {tops[0], tops[1], tops[2], tops[3], tops[4], "'type': 'plane', 'position': [0, -5, 0]"},
            .system = "'solver': {'type': 'springs', 'collide': 'none', 'substeps': 6}",
            .top =
                "'ramps': {'row': {'interpolation': 'linear', 'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 25}]}}"},
        2.5);
    ASSERT_EQ(cloths.count, 96U);
    for (size_t i = 0; i < 6; ++i) {
        const auto [lowest, highest] = range_of(std::span(cloths.positions).subspan(16 * i, 16), 1);
        const double top = i == 5 ? -5 : 0;
        EXPECT_GT(lowest, top - (i == 0 || i == 2 ? 0.03 : -0.008)) << i;
        EXPECT_LT(highest, top + 0.02) << i;
    }
}

TEST_P(SoftContacts, bodies_that_collide_keep_their_momentum) {
    const Particles blocks =
        play(with_emitters({.emitter = block + ", 'mass': 3, 'speed': 2"},
                           {block + ", 'position': [0.13, 1, 0.06], 'rotation': [10, 20, 0], 'speed': 0"}),
             1);
    const Vector heavy = middle_of(std::span(blocks.velocities).first(27));
    const Vector light = middle_of(std::span(blocks.velocities).last(27));
    EXPECT_THAT((Vector{3 * heavy[0] + light[0], 3 * heavy[1] + light[1], 3 * heavy[2] + light[2]}),
                IsNear(0, 6, 0, 0.01));
    // Between sticking together and a perfect bounce.
    EXPECT_THAT(light[1], testing::AllOf(testing::Gt(1.45), testing::Lt(3)));
}

TEST_P(SoftContacts, instances_do_not_meet_and_later_bodies_fare_as_the_first_did) {
    // Their pages go round their rings, and with a pause between the pairs, each pair meets alone.
    const std::string again = ", 'bursts': [{'times': 'forever', 'interval': 0.5, 'time': 0.01}]";
    const rp_asset asset =
        load_effect(*host, with_emitters({.emitter = block + again + ", 'speed': 3", .system = "'lifetime': 0.45"},
                                         {block + again + ", 'position': [0.1, 0.8, 0]"}));
    const rp_pool_desc storage{sizeof storage, 3, asset, GetParam().kind};
    rp_pool pool{};
    host->check(rp_pool_create(host->context(), &storage, &pool));
    std::array<rp_instance, 3> instances{};
    const rp_instance_desc start{sizeof start, 0, pool};
    host->check(rp_instance_create(host->context(), &start, instances.data()));
    advance(0.2);
    advance(0.2 + 1e-4);
    const Particles first = read_particles(*host, pool, instances[0], 0);
    ASSERT_EQ(first.count, 54U);
    ASSERT_GT(middle_of(std::span(first.velocities).last(27))[1], 1);
    advance(0.1);
    for (size_t i = 1; i < 3; ++i) host->check(rp_instance_create(host->context(), &start, &instances[i]));
    for (int turn = 0; turn < 19; ++turn) advance(0.1);
    for (const rp_instance instance : instances) {
        const Particles later = read_particles(*host, pool, instance, 0);
        ASSERT_EQ(later.count, first.count);
        for (size_t i = 0; i < later.count; ++i) ASSERT_LT(distance(later.positions[i], first.positions[i]), 1e-4);
    }
}

TEST_P(SoftContacts, stacked_jelly_blocks_do_not_sink_into_each_other) {
    const Particles blocks = play(
        with_emitters(
            {.emitter = block + ", 'position': [0, 0.27, 0]", .fields = {gravity}, .colliders = {floor}},
            {block + ", 'position': [0.03, 0.85, 0], 'rotation': [0, 25, 0]", block + ", 'position': [0, 1.5, 0.03]"}),
        5);
    ASSERT_EQ(blocks.count, 81U);
    const auto points = [&](size_t nth) { return std::span(blocks.positions).subspan(27 * nth, 27); };
    const auto layer = [&](size_t nth, size_t from_below) {
        std::vector<Vector> sorted(points(nth).begin(), points(nth).end());
        std::ranges::sort(sorted, {}, [](const Vector& point) { return point[1]; });
        return middle_of(std::span(sorted).subspan(9 * from_below, 9))[1];
    };
    for (size_t nth = 0; nth < 3; ++nth) {
        EXPECT_THAT(middle_of(points(nth)), IsNear(0, 0.26 + 0.5 * static_cast<double>(nth), 0, 0.1)) << nth;
        EXPECT_NEAR(middle_of(points(nth))[1], 0.26 + 0.5 * static_cast<double>(nth), 0.015) << nth;
        const double below = nth == 0 ? 0 : layer(nth - 1, 2);
        EXPECT_GT(layer(nth, 0), below) << nth;
    }
    EXPECT_LT(fastest(blocks), 0.05);
}

TEST_P(SoftContacts, a_block_comes_to_rest_in_the_hollow_of_a_mesh_and_a_fast_one_is_stopped_by_cloth) {
    save("trough.obj", trough_file());
    const std::string small = block + ", 'size': 0.2, 'mass': 0.3, ";
    const Particles all =
        play(with_emitters({.emitter = small + "'position': [0, 1, 0]",
                            .fields = {gravity, "'type': 'drag', 'strength': 1"},
                            .colliders = {floor}},
                           {small + "'position': [5.05, 4, 0.05], 'speed': -25",
                            "'type': 'sheet', 'position': [5, 2, 0], 'rotation': [90, 0, 0], 'columns': 5, 'rows': 5, "
                            "'held': 'rim', 'mass': 5, 'stiffness': 1e4, 'damping': 20",
                            "'type': 'soft_mesh', 'file': 'trough.obj', 'position': [0, 0.01, 0], 'mass': 8, "
                            "'stiffness': 2e4, 'damping': 20"}),
             3);
    ASSERT_EQ(all.count, 27U + 27 + 36 + 16);
    // Its hull would hold it 0.3 m higher.
    EXPECT_NEAR(middle_of(std::span(all.positions).first(27))[1], 0.42, 0.02);
    EXPECT_GT(range_of(std::span(all.positions).subspan(27, 27), 1).first, 1.9);
}

TEST_P(SoftContacts, cloth_that_meets_itself_heaps_up) {
    const auto raised = [&](const char* collide) {
        const Particles cloth = play(
            Sketch{.emitter = "'type': 'sheet', 'size': [0.2, 2], 'columns': 2, 'rows': 20, 'position': [0, 1.05, 0], "
                              "'rotation': [3, 0, 0], 'radius': 0.02, 'bend': 0, 'sail': 0",
                   .fields = {gravity, air},
                   .colliders = {floor},
                   .system = fmt::format("'solver': {{'type': 'springs', 'collide': '{}', 'substeps': 10}}", collide)},
            3);
        return std::ranges::count_if(cloth.positions, [](const Vector& point) { return point[1] > 0.04; });
    };
    // Of 63 points. Otherwise only those in a fold are.
    EXPECT_LT(raised("none"), 15);
    EXPECT_GT(raised("all"), 22);
}

}  // namespace
}  // namespace rparticle::test
