// The shapes and meshes that a game supplies.
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <numbers>

#include "support/playing.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

using testing::Each;
using testing::HasSubstr;

constexpr double step = 1.0 / 60;

class GameShapes : public BackendTest {
protected:
    void list(std::vector<rp_shape> shapes) const {
        for (rp_shape& shape : shapes) shape.struct_size = sizeof shape;
        host->check(rp_context_set_shapes(host->context(), shapes.data(), static_cast<uint32_t>(shapes.size())));
    }
};
INSTANTIATE_TEST_SUITE_P(, GameShapes, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

/// Particles that wait in a row along X, from -1 to 1.
Sketch row(const std::string& collider) {
    return {.emitter = "'type': 'box', 'size': [2, 0, 0], " + burst(200),
            .colliders = {"'type': 'game_shapes', 'layer': 3, " + collider}};
}

const std::string dead_stop = "'restitution': 0, 'friction': 0";

rp_shape paddle(double x, uint64_t id = 7) {
    return {.kind = RP_SHAPE_BOX, .id = id, .transform = {{x, 0, 0}}, .size = {0.002F, 1, 1}};
}

TEST_P(GameShapes, act_as_the_authored_colliders_of_the_same_shapes) {
    Sketch rain{
        .emitter = "'type': 'box', 'size': [6, 0, 1], 'position': [0, 3, 0], 'speed': -4, " + burst(500),
        .fields = {gravity},
        .colliders = {"'type': 'plane', 'position': [0, -1, 0]",
                      "'type': 'sphere', 'side': 'outside', 'radius': 0.4, 'scale': 2, 'position': [-2, 0.5, 0]",
                      "'type': 'box', 'side': 'outside', 'size': [1, 0.5, 2], 'rotation': [0, 0, 30]",
                      "'type': 'capsule', 'side': 'outside', 'radius': 0.3, 'height': 1, "
                      "'position': [2, 0.5, 0], 'rotation': [0, 0, 60]"},
        .system = "'radius': 0.05"};
    const Particles authored = play(rain, 0.8);
    const auto about_z = [](double degrees) {
        const double half = degrees * std::numbers::pi / 360;
        return std::array{static_cast<float>(std::sin(half)), static_cast<float>(std::cos(half))};
    };
    list({{.kind = RP_SHAPE_PLANE, .transform = {{0, -1, 0}}},
          {.kind = RP_SHAPE_SPHERE, .transform = {{-2, 0.5, 0}, {}, 2}, .radius = 0.4F},
          {.kind = RP_SHAPE_BOX, .transform = {{}, {0, 0, about_z(30)[0], about_z(30)[1]}}, .size = {1, 0.5, 2}},
          {.kind = RP_SHAPE_CAPSULE,
           .transform = {{2, 0.5, 0}, {0, 0, about_z(60)[0], about_z(60)[1]}},
           .radius = 0.3F,
           .height = 1}});
    rain.colliders = {"'type': 'game_shapes'"};
    const std::unique_ptr<Player> player = start(rain, 0, true);
    player->play(0.8);
    const Particles listed = player->particles(0);
    ASSERT_EQ(listed.count, 500U);
    size_t deflected = 0;
    for (size_t i = 0; i < listed.count; ++i) {
        EXPECT_LT(distance(listed.positions[i], authored.positions[i]), 5e-3) << i;
        deflected += std::abs(listed.velocities[i][0]) > 0.1 ? 1 : 0;
    }
    EXPECT_GT(deflected, 200U);
}

TEST_P(GameShapes, a_thin_paddle_leaves_nothing_behind_however_it_jerks_and_whatever_the_frame_rate) {
    const std::vector<std::vector<double>> rhythms = {{step}, {0.0021}, {0.05}, {0.004, 0.031, 0.0007, 0.013}};
    for (const std::vector<double>& frames : rhythms) {
        const std::unique_ptr<Player> player = start(row(dead_stop));
        double x = -1.5;
        list({paddle(x)});
        advance(1.4 * step);
        for (size_t frame = 0; frame < 12; ++frame) {
            x += frame % 3 == 0 ? 0.75 : 0;
            // Its place in the list does not matter.
            const rp_shape ball{.kind = RP_SHAPE_SPHERE, .id = 9, .transform = {{0, 9, 0}}, .radius = 1};
            frame % 2 == 0 ? list({paddle(x), ball}) : list({ball, paddle(x)});
            advance(frames[frame % frames.size()]);
        }
        advance(step);
        const Particles swept = player->particles(0);
        ASSERT_EQ(swept.count, 200U);
        for (const Vector& position : swept.positions) ASSERT_GT(position[0], 1.5) << "frames of " << frames[0];
    }
}

TEST_P(GameShapes, a_moving_shape_gives_its_speed_and_one_without_an_id_or_on_another_layer_does_not) {
    const auto after_passing = [&](uint64_t id, uint32_t layers) {
        list({});
        const std::unique_ptr<Player> player = start(row(dead_stop));
        for (int frame = 0; frame < 12; ++frame) {
            rp_shape shape = paddle(-2 + 0.4 * frame, id);
            shape.layers = layers;
            list({shape});
            advance(0.02);
        }
        return player->particles(0).velocities;
    };
    EXPECT_THAT(after_passing(7, 1U << 3), Each(IsNear(20, 0, 0, 0.01)));
    EXPECT_THAT(after_passing(7, ~(1U << 3)), Each(IsNear(0, 0, 0, 0)));
    EXPECT_THAT(after_passing(0, 0), Each(IsNear(0, 0, 0, 0)));
}

TEST_P(GameShapes, what_sticks_raises_an_event_goes_with_its_shape_and_falls_when_that_is_gone) {
    const Sketch drop{.emitter = "'position': [0.5, 1, 0], 'speed': -10, " + burst(1),
                      .fields = {gravity},
                      .colliders = {"'type': 'game_shapes', 'response': 'stick'"}};
    const std::unique_ptr<Player> player =
        start(with_children(drop, "'trigger': {'system': 's', 'on': 'collision', 'count': 1}"));
    const rp_shape bystander{.kind = RP_SHAPE_SPHERE, .id = 1, .transform = {{9, 0, 0}}, .radius = 1};
    rp_shape tray{.kind = RP_SHAPE_BOX, .id = 2, .size = {2, 0.2F, 2}};
    list({tray, bystander});
    advance(0.25);
    EXPECT_THAT(player->particles(1).positions, testing::ElementsAre(IsNear(0.5, 0.1, 0, 1e-3)));
    tray.transform = {{3, 0, 0}, {0, 1, 0, 1}};
    list({bystander, tray});
    advance(0.25);
    EXPECT_THAT(player->particles(0).positions, testing::ElementsAre(IsNear(3, 0.1, -0.5, 1e-3)));
    list({bystander});
    advance(0.5 + step);
    EXPECT_THAT(player->particles(0).positions, testing::ElementsAre(IsNear(3, 0.1 - 9.81 / 8, -0.5, 1e-3)));
}

/// Z-up, left-handed and in centimetres.
class ForeignHost {
public:
    explicit ForeignHost(const std::string& effect) {
        rp_context_desc desc{.struct_size = sizeof desc, .z_up = 1, .left_handed = 1, .units_per_metre = 100};
        desc.allocator_user = &allocations;
        desc.allocate = [](void* count, size_t size, size_t alignment) {
            ++*static_cast<size_t*>(count);
            return std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
        };
        desc.release = [](void*, void* memory) { std::free(memory); };
        check(rp_context_create(&desc, &context));
        const std::string bytes = write_asset(build(effect, {.keep_state = true}).asset);
        rp_pool_desc pool{sizeof pool};
        check(rp_asset_load(context, bytes.data(), bytes.size(), &pool.asset));
        rp_instance_desc start{.struct_size = sizeof start, .transform = {{far, 0, 0}}};
        check(rp_pool_create(context, &pool, &start.pool));
        check(rp_instance_create(context, &start, &instance));
    }
    ForeignHost(const ForeignHost&) = delete;
    ForeignHost& operator=(const ForeignHost&) = delete;
    ~ForeignHost() { rp_context_destroy(context); }

    void check(rp_result result) const { EXPECT_EQ(result, RP_OK) << rp_context_error(context); }

    [[nodiscard]] std::vector<Vector> read(const char* attribute) const {
        rp_population population{sizeof population};
        check(rp_instance_get_population(context, instance, 0, &population));
        std::vector<Vector> values(population.living);
        check(rp_instance_read(context, instance, 0, attribute, values.data(), values.size() * sizeof(Vector)));
        EXPECT_FALSE(values.empty());
        return values;
    }

    /// Where the instance is along X: 100 km.
    static constexpr double far = 1e7;
    mutable size_t allocations = 0;
    rp_context* context = nullptr;
    rp_instance instance{};
};

TEST(GameShapeLists, are_in_the_hosts_space_and_go_on_moving_through_an_origin_shift) {
    const ForeignHost host(row(dead_stop));
    // A lift that rises at 600 cm/s, and whose top is 10 cm above its centre.
    rp_shape lift{.struct_size = sizeof lift, .kind = RP_SHAPE_BOX, .id = 1, .size = {300, 100, 20}};
    for (int frame = 0; frame <= 6; ++frame) {
        const std::array<double, 3> offset = {ForeignHost::far, 0, 0};
        if (frame == 3) host.check(rp_context_shift_origin(host.context, offset.data()));
        lift.transform = {{frame < 3 ? ForeignHost::far : 0, 0, 10.0 * frame - 35}};
        host.check(rp_context_set_shapes(host.context, &lift, 1));
        host.check(rp_advance(host.context, step));
    }
    EXPECT_THAT(host.read("velocity"), Each(IsNear(0, 0, 600, 0.1)));
    for (const Vector& position : host.read("position")) ASSERT_NEAR(position[2], 35, 0.01);
}

TEST(GameShapeLists, bad_ones_are_named_and_change_nothing) {
    const Host host(nullptr, 1);
    rp_context* context = host.context();
    const rp_shape good{sizeof good, RP_SHAPE_PLANE, 5, {{0, 2, 0}}};
    host.check(rp_context_set_shapes(context, &good, 1));
    const auto refusal = [&](const auto& spoil) -> std::string {
        std::array shapes = {rp_shape{sizeof good, RP_SHAPE_PLANE, 6, {{0, 7, 0}}}, good};
        spoil(shapes[1]);
        EXPECT_EQ(rp_context_set_shapes(context, shapes.data(), 2), RP_ERROR_ARGUMENT);
        return rp_context_error(context);
    };
    EXPECT_THAT(refusal([](rp_shape& shape) { shape.transform.position[1] = NAN; }),
                HasSubstr("shape 1 has a transform"));
    EXPECT_THAT(refusal([](rp_shape& shape) { shape.radius = -1; }), HasSubstr("negative or not finite"));
    EXPECT_THAT(refusal([](rp_shape& shape) { std::memset(&shape.kind, 9, 1); }), HasSubstr("no known kind"));
    EXPECT_THAT(refusal([](rp_shape& shape) { shape.id = 6; }), HasSubstr("0 and 1 have the same id"));
    EXPECT_EQ(rp_context_set_shapes(context, nullptr, 1), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_context_set_shapes(nullptr, &good, 1), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_context_set_shapes(context, &good, RP_MAX_SHAPES + 1), RP_ERROR_LIMIT);

    Player player(host, load_effect(host, row(dead_stop)), RP_BACKEND_CPU, 0);
    player.play(0.1);
    EXPECT_NEAR(mean(player.particles(0).positions, [](Vector p) { return p[1]; }), 2, 1e-3);
}

class GameMesh : public BackendTest {
protected:
    void give(rp_instance instance, rp_mesh mesh) const {
        mesh.struct_size = sizeof mesh;
        host->check(rp_instance_set_mesh(host->context(), instance, "e", &mesh));
    }
};
INSTANTIATE_TEST_SUITE_P(, GameMesh, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

Sketch skin() {
    save("cube.obj", cube_file());
    return {.emitter =
                "'type': 'game_mesh', 'file': 'cube.obj', 'max_vertices': 6, 'rate': 60000, 'inherit': 0.5, "
                "'launch': 'normal', 'speed': 1",
            .system = "'lifetime': 0.2"};
}

/// Where each particle was born.
std::vector<Vector> birthplaces(const Particles& particles) {
    std::vector<Vector> places = particles.positions;
    for (size_t i = 0; i < places.size() * 3; ++i)
        places[i / 3][i % 3] -= particles.velocities[i / 3][i % 3] * particles.ages[i / 3];
    return places;
}

bool is_on_cube(const Vector& p) {
    return std::abs(std::max({std::abs(p[0]), std::abs(p[1]), std::abs(p[2])}) - 1) < 1e-3;
}

/// Two that face +Z, at z = 5 and z = 7. The second has three times the area.
const std::array<Vector, 6> two_triangles = {{{0, 0, 5}, {1, 0, 5}, {0, 1, 5}, {0, 0, 7}, {3, 0, 7}, {0, 1, 7}}};

TEST_P(GameMesh, one_instance_emits_evenly_from_its_mesh_and_the_others_from_the_model) {
    const rp_pool_desc storage{sizeof storage, 2, load_effect(*host, skin(), true), GetParam().kind};
    rp_instance_desc desc{sizeof desc};
    host->check(rp_pool_create(host->context(), &storage, &desc.pool));
    std::array<rp_instance, 2> instances{};
    for (rp_instance& instance : instances) host->check(rp_instance_create(host->context(), &desc, &instance));
    const auto born = [&](size_t i) { return birthplaces(read_particles(*host, desc.pool, instances[i], 0)); };

    give(instances[1], {.vertex_count = 6, .positions = two_triangles.data()});
    advance(0.1);
    EXPECT_THAT(born(0), Each(testing::Truly(is_on_cube)));
    const std::vector<Vector> places = born(1);
    ASSERT_EQ(places.size(), 6000U);
    for (const auto& [x, y, z] : places) ASSERT_TRUE(std::abs(std::abs(z - 6) - 1) < 1e-3 && x / (z - 4) + y < 1.001);
    EXPECT_NEAR(mean(places, [](Vector p) { return p[2] > 6; }), 0.75, 0.02);
    EXPECT_NEAR(mean(places, [](Vector p) { return p[0]; }), 0.25 / 3 + 0.75, 0.03);
    EXPECT_THAT(read_particles(*host, desc.pool, instances[1], 0).velocities, Each(IsNear(0, 0, 1, 1e-5)));

    // A preview takes new numbers and keeps the mesh.
    host->check(rp_pool_retune(host->context(), desc.pool,
                               load_effect(*host, replaced(skin(), json("'speed': 1"), json("'speed': 2")), true)));
    advance(0.25);
    EXPECT_THAT(read_particles(*host, desc.pool, instances[1], 0).velocities, Each(IsNear(0, 0, 2, 1e-5)));

    give(instances[0], {.vertex_count = 6, .positions = two_triangles.data()});
    host->check(rp_instance_set_mesh(host->context(), instances[0], "e", nullptr));
    host->check(rp_instance_destroy(host->context(), instances[1]));
    host->check(rp_instance_create(host->context(), &desc, &instances[1]));
    advance(0.1);
    for (const size_t i : {0, 1})
        EXPECT_THAT(born(i), testing::AllOf(testing::Not(testing::IsEmpty()), Each(testing::Truly(is_on_cube))));
}

TEST_P(GameMesh, births_follow_the_skin_and_inherit_its_motion_at_any_frame_rate) {
    struct Vertex {
        Vector position;
        float other;
        Vector normal;
    };
    const std::array<uint16_t, 6> indices = {0, 1, 2, 2, 1, 3};
    for (const double frame : {0.004, 0.05}) {
        const std::unique_ptr<Player> player = start(skin());
        // A square that shears: each point rises at 8 m/s for every metre along X.
        const auto pose = [&](double seconds, uint32_t teleports) {
            const auto y = static_cast<float>(8 * seconds);
            const Vector normal = {0, 0, -3};
            const std::array<Vertex, 4> vertices = {{{{0, 0, 0}, NAN, normal},
                                                     {{1, y, 0}, NAN, normal},
                                                     {{0, 0, 1}, NAN, normal},
                                                     {{1, y, 1}, NAN, normal}}};
            give(player->instance, {0, 4, &vertices[0].position, &vertices[0].normal, sizeof(Vertex), sizeof(Vertex),
                                    indices.data(), 6, 2, teleports});
        };
        pose(0, 0);
        for (int i = 1; i * frame < 0.1001; ++i) {
            pose(i * frame, 0);
            advance(frame);
        }
        const Particles particles = player->particles(0);
        const std::vector<Vector> places = birthplaces(particles);
        ASSERT_EQ(places.size(), 6000U);
        for (size_t i = 0; i < places.size(); ++i) {
            ASSERT_THAT(particles.velocities[i], IsNear(0, 0.5 * 8 * places[i][0], -1, 1e-3));
            ASSERT_NEAR(places[i][1], 8 * places[i][0] * (0.1 - particles.ages[i]), 1e-3);
        }
        advance(0.25);
        EXPECT_THAT(player->particles(0).velocities, Each(IsNear(0, 0, -1, 1e-5))) << "once it stands still";
        pose(5, 1);
        advance(0.1);
        EXPECT_THAT(player->particles(0).velocities, Each(IsNear(0, 0, -1, 1e-5))) << "after a jump";
    }
}

TEST(GameMeshes, are_in_the_hosts_space_and_face_as_they_do_there) {
    const ForeignHost host(skin());
    const rp_mesh mesh{sizeof mesh, 3, two_triangles.data()};
    host.check(rp_instance_set_mesh(host.context, host.instance, "e", &mesh));
    host.check(rp_advance(host.context, step));
    EXPECT_THAT(host.read("velocity"), Each(IsNear(0, 0, 100, 1e-3)));
    EXPECT_NEAR(mean(host.read("position"), [](Vector p) { return p[2]; }), 5 + 50 * step, 0.01);
}

TEST(GameInputs, a_full_list_and_a_new_mesh_in_every_frame_allocate_nothing) {
    Sketch rain = skin();
    rain.colliders = {"'type': 'game_shapes', 'response': 'kill'"};
    const ForeignHost host(rain);
    // Only the last is anywhere near, and it has all of the mesh behind it.
    std::vector<rp_shape> shapes(RP_MAX_SHAPES,
                                 {.struct_size = sizeof(rp_shape), .kind = RP_SHAPE_SPHERE, .radius = 1});
    shapes.back() = {.kind = RP_SHAPE_PLANE, .transform = {{0, 0, 1000}}};
    const rp_mesh mesh{sizeof mesh, 6, two_triangles.data()};
    size_t after_first = 0;
    for (size_t frame = 0; frame < 40; ++frame) {
        for (size_t i = 0; i < shapes.size(); ++i) shapes[i].id = 1 + (i + frame) % (shapes.size() - 1);
        shapes.back().id = 0;
        host.check(rp_context_set_shapes(host.context, shapes.data(), RP_MAX_SHAPES));
        host.check(rp_instance_set_mesh(host.context, host.instance, "e", &mesh));
        host.check(rp_advance(host.context, step));
        if (frame == 0) after_first = host.allocations;
    }
    EXPECT_GT(after_first, 0U);
    EXPECT_EQ(host.allocations, after_first);
    rp_population population{sizeof population};
    host.check(rp_instance_get_population(host.context, host.instance, 0, &population));
    EXPECT_GT(population.born, 39'000U);
    EXPECT_EQ(population.living, 0U);
}

TEST(GameInputs, a_deferred_pool_meets_the_same_shapes_and_meshes_as_an_immediate_one) {
    const Host host(nullptr, 1);
    rp_context* context = host.context();
    Sketch spray = skin();
    spray.colliders = {"'type': 'game_shapes'"};
    // The first is deferred.
    std::array<rp_instance_desc, 2> starts{{{sizeof(rp_instance_desc)}, {sizeof(rp_instance_desc)}}};
    std::array<rp_instance, 2> instances{};
    for (size_t i = 0; i < 2; ++i) {
        const rp_pool_desc storage{
            .struct_size = sizeof storage, .asset = load_effect(host, spray), .deferred = i == 0 ? 1U : 0U};
        host.check(rp_pool_create(context, &storage, &starts[i].pool));
        host.check(rp_instance_create(context, &starts[i], &instances[i]));
    }
    // The skin slides along X at 2 m/s, and a wall comes down through it at 12 m/s.
    const auto give_mesh = [&](int frame) {
        std::array vertices = two_triangles;
        for (Vector& vertex : vertices) vertex[0] += 0.026F * static_cast<float>(frame);
        const rp_mesh mesh{sizeof mesh, 6, vertices.data()};
        for (const rp_instance instance : instances) host.check(rp_instance_set_mesh(context, instance, "e", &mesh));
    };
    const auto give_wall = [&](int frame) {
        const rp_shape wall{sizeof wall, RP_SHAPE_BOX, 1, {{0, 0, 8 - 0.156 * frame}}, {20, 20, 0.002F}};
        host.check(rp_context_set_shapes(context, &wall, 1));
    };
    for (int frame = 0; frame < 14; ++frame) {
        // Whichever comes first may find the last frame still owed, and must not change it.
        if (frame % 2 == 0) give_wall(frame);
        give_mesh(frame);
        if (frame % 2 != 0) give_wall(frame);
        host.check(rp_advance(context, 0.013));
        if (frame % 3 == 0) host.check(rp_deferred_begin(context));
    }
    const Particles deferred = read_particles(host, starts[0].pool, instances[0], 0);
    EXPECT_TRUE(identical(deferred, read_particles(host, starts[1].pool, instances[1], 0)));
    EXPECT_GT(mean(deferred.velocities, [](Vector v) { return v[2] < -11; }), 0.2) << "hit by the wall";
    EXPECT_GT(mean(deferred.velocities, [](Vector v) { return distance(v, {1, 0, 1}) < 0.01; }), 0.2)
        << "carried by the skin";
}

TEST(GameMeshes, are_listed_and_bad_ones_are_named_and_change_nothing) {
    const Host host(nullptr, 1);
    rp_context* context = host.context();
    Player player(host, load_effect(host, skin()), RP_BACKEND_CPU, 0);
    rp_input_info input{sizeof input};
    ASSERT_EQ(host.info(player.asset).input_count, 1U);
    host.check(rp_asset_get_input(context, player.asset, 0, &input));
    EXPECT_EQ(fmt::format("{} {} {}", input.name, input.max_vertices, input.max_triangles), "e 6 12");
    EXPECT_EQ(input.kind, RP_INPUT_MESH);
    EXPECT_EQ(rp_asset_get_input(context, player.asset, 1, &input), RP_ERROR_ARGUMENT);

    const rp_mesh good{sizeof good, 6, two_triangles.data()};
    host.check(rp_instance_set_mesh(context, player.instance, "e", &good));
    const auto refusal = [&](rp_result result, const auto& spoil) -> std::string {
        rp_mesh mesh = good;
        spoil(mesh);
        EXPECT_EQ(rp_instance_set_mesh(context, player.instance, "e", &mesh), result);
        return rp_context_error(context);
    };
    const std::array<Vector, 6> broken = {{{}, {}, {}, {}, {0, NAN, 0}, {}}};
    const std::array<uint32_t, 3> beyond = {0, 6, 1};
    constexpr rp_result wrong = RP_ERROR_ARGUMENT;
    EXPECT_THAT(refusal(RP_ERROR_LIMIT, [](rp_mesh& mesh) { mesh.vertex_count = 9; }), HasSubstr("room for 6 and 12"));
    EXPECT_THAT(refusal(wrong, [](rp_mesh& mesh) { mesh.vertex_count = 5; }), HasSubstr("not a multiple of 3"));
    EXPECT_THAT(refusal(wrong, [](rp_mesh& mesh) { mesh.positions = nullptr; }), HasSubstr("no positions"));
    EXPECT_THAT(refusal(wrong, [](rp_mesh& mesh) { mesh.position_stride = 3; }), HasSubstr("stride"));
    EXPECT_THAT(refusal(wrong, [&](rp_mesh& mesh) { mesh.positions = broken.data(); }), HasSubstr("vertex 4"));
    EXPECT_THAT(refusal(wrong, [&](rp_mesh& mesh) { mesh.normals = broken.data(); }), HasSubstr("vertex 4"));
    EXPECT_THAT(refusal(wrong,
                        [&](rp_mesh& mesh) {
                            mesh.indices = beyond.data();
                            mesh.index_count = 3;
                        }),
                HasSubstr("index 1 of mesh 'e' is 6"));
    EXPECT_EQ(rp_instance_set_mesh(context, player.instance, "arm", &good), RP_ERROR_NOT_FOUND);
    EXPECT_EQ(rp_instance_set_mesh(context, {}, "e", &good), RP_ERROR_STALE_HANDLE);
    player.play(0.1);
    EXPECT_NEAR(mean(birthplaces(player.particles(0)), [](Vector p) { return p[2]; }), 6.5, 0.05);

    Build damaged = build(skin());
    damaged.asset.inputs[0]->word = static_cast<uint32_t>(damaged.asset.shared_words.size());
    EXPECT_THAT([&] { load_asset(host, damaged.asset); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("an input")));
}

}  // namespace
}  // namespace rparticle::test
