// What rparticle_draws.h hands to a renderer of the host's.
#include <rparticle/rparticle_draws.h>

#include <cmath>
#include <cstring>
#include <deque>

#include "rpfx/drawing.h"
#include "support/playing.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// From (0, 0, `z`) towards the origin, with depth from 0 at 1 m to 1 at infinity.
rp_view view_from(float z) {
    const float turn = z > 0 ? 1 : -1;
    return {.struct_size = sizeof(rp_view),
            .clip_space = RP_CLIP_DIRECT3D,
            .view = {turn, 0, 0, 0, 0, 1, 0, 0, 0, 0, turn, 0, 0, 0, -std::abs(z), 1},
            .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0},
            .viewport = {10, 20, 100, 100}};
}

class Draws : public testing::Test {
protected:
    Player& play(const std::string& text) {
        Player& player = players.emplace_back(host, load_effect(host, text), RP_BACKEND_CPU, 0);
        player.play(0.5);
        return player;
    }

    rp_streams prepare(rp_stream_form form, const std::vector<rp_view>& views) {
        rp_streams streams{sizeof streams};
        host.check(rp_draws_prepare(context, form, views.data(), static_cast<uint32_t>(views.size()), &streams));
        return streams;
    }

    rp_view_info info_of(uint32_t view) {
        rp_view_info info{sizeof info};
        host.check(rp_draws_get_view(context, view, &info));
        return info;
    }

    rpfx::ViewConstants constants_of(uint32_t view) {
        rpfx::ViewConstants constants{};
        EXPECT_EQ(info_of(view).constants.count * sizeof(uint32_t), sizeof constants);
        std::memcpy(&constants, info_of(view).constants.data, sizeof constants);
        return constants;
    }

    std::vector<rp_draw> draws_of(uint32_t view) {
        std::vector<rp_draw> draws(info_of(view).draw_count, {sizeof(rp_draw)});
        for (uint32_t i = 0; i < draws.size(); ++i) host.check(rp_draws_get(context, view, i, &draws[i]));
        return draws;
    }

    Host host{nullptr, 1};
    rp_context* context = host.context();
    std::deque<Player> players;
};

const Sketch cloud{.emitter = "'type': 'omni', 'rate': 700, 'speed': 3",
                   .system = "'lifetime': {'min': 0.1, 'max': 0.4}, 'render': [{}, {'blend': 'additive'}]"};

TEST_F(Draws, attributes_are_the_living_particles_in_the_order_of_each_view) {
    const Player& player = play(cloud);
    const rp_streams streams = prepare(RP_STREAMS_ATTRIBUTES, {view_from(5), view_from(-5)});
    rp_renderer_info renderer{sizeof renderer};
    host.check(rp_asset_get_renderer(context, player.asset, 0, &renderer));
    const auto positions = [&](const rp_draw& draw) {
        EXPECT_EQ(draw.vertex_count, 6U);
        std::vector<Vector> all(draw.instance_count);
        const uint32_t* words = streams.attributes.data + draw.attribute_offset_bytes / 4;
        for (size_t i = 0; i < all.size(); ++i)
            std::memcpy(&all[i], words + i * 4 * renderer.attribute_count, sizeof(Vector));
        return all;
    };
    std::vector<Vector> wanted = player.particles(0).positions;
    ASSERT_GT(wanted.size(), 128U);
    EXPECT_EQ(positions(draws_of(0).at(1)), wanted);
    std::ranges::stable_sort(wanted, {}, [](const Vector& position) { return position[2]; });
    EXPECT_EQ(positions(draws_of(0).at(0)), wanted);
    std::ranges::reverse(wanted);
    EXPECT_EQ(positions(draws_of(1).at(0)), wanted);
    // The unsorted ones serve both views, and no page is handed over beside them.
    EXPECT_EQ(streams.attributes.count, 3 * wanted.size() * 4 * renderer.attribute_count);
    EXPECT_LT(streams.words.count, wanted.size());
    EXPECT_EQ(prepare(RP_STREAMS_BUFFERS, {view_from(5)}).attributes.count, 0U);
}

TEST_F(Draws, each_view_has_land_of_as_many_cells_as_it_asks_for) {
    play(json("{'rparticle': 1, 'terrains': {'t': {'cells': 20}}, 'waters': {'w': {'terrain': 't', 'cells': 8}}}"));
    rp_view coarse = view_from(5);
    coarse.land_cells = 10;
    for (const rp_stream_form form : {RP_STREAMS_BUFFERS, RP_STREAMS_ATTRIBUTES}) {
        prepare(form, {view_from(5), coarse});
        const auto squares = [&](uint32_t view) {
            std::vector<uint32_t> all;
            for (const rp_draw& draw : draws_of(view)) all.push_back(draw.vertex_count * draw.instance_count / 6);
            return all;
        };
        // Each has a ring round it.
        EXPECT_THAT(squares(0), ElementsAre(10 * 10, 22 * 22));
        EXPECT_THAT(squares(1), ElementsAre(10 * 10, 12 * 12));
    }
}

TEST_F(Draws, they_come_by_phase_then_layer_then_distance_and_leave_out_what_is_not_seen) {
    const Sketch three{.emitter = burst(1), .system = "'render': [{'layer': 1}, {}, {'blend': 'opaque'}]"};
    const Player& first = play(three);
    const Player& second = play(three);
    play(Sketch{.emitter = burst(1, 9)});
    const rp_transform nearer{{0, 0, 1}};
    host.check(rp_instance_teleport(context, first.instance, &nearer));
    const auto order = [&](const rp_view& view) {
        prepare(RP_STREAMS_BUFFERS, {view});
        std::string text;
        for (const rp_draw& draw : draws_of(0)) {
            const bool is_first = draw.pool.id == first.pool.id;
            EXPECT_EQ(draw.asset.id, (is_first ? first : second).asset.id);
            text += (is_first ? " a" : " b") + std::to_string(draw.renderer);
        }
        return text;
    };
    EXPECT_EQ(order(view_from(5)), " b2 a2 b1 a1 b0 a0");
    EXPECT_EQ(order(view_from(-5)), " a2 b2 a1 b1 a0 b0");
    rp_view shadows = view_from(5);
    shadows.phases = RP_PHASE_OPAQUE;
    EXPECT_EQ(order(shadows), " b2 a2");
    host.check(rp_pool_set_hidden(context, second.pool, 1));
    EXPECT_EQ(order(view_from(5)), " a2 a1 a0");
}

TEST_F(Draws, what_is_culled_is_left_out_and_a_reloaded_asset_keeps_its_handle) {
    const Player& player = play(cloud);
    const auto draws_seen_from = [&](float x) {
        const rp_view view = view_from(5);
        rp_camera camera{sizeof camera};
        std::ranges::copy(view.view, camera.view);
        std::ranges::copy(view.projection, camera.projection);
        camera.view[12] = -x;
        host.check(rp_context_set_cameras(context, &camera, 1));
        host.check(rp_advance(context, 0.1));
        prepare(RP_STREAMS_ATTRIBUTES, {view});
        return draws_of(0);
    };
    EXPECT_EQ(draws_seen_from(100).size(), 0U);
    EXPECT_EQ(draws_seen_from(0).size(), 2U);
    const std::string bytes =
        write_asset(build(replaced(cloud, "[{}, ", json("[{}, {'sort': 'incremental'}, "))).asset);
    host.check(rp_asset_reload(context, player.asset, bytes.data(), bytes.size()));
    const std::vector<rp_draw> draws = draws_seen_from(0);
    ASSERT_EQ(draws.size(), 3U);
    EXPECT_EQ(draws[1].instance_count, player.particles(0).count);
    EXPECT_EQ(draws[1].asset.id, player.asset.id);
    EXPECT_EQ(draws[1].pool.id, player.pool.id);
}

/// Direct3D cannot draw here, so this works out by hand what its shaders would.
TEST_F(Draws, direct3d_counts_rows_from_the_top_of_its_viewport_and_its_shadow_map) {
    rp_view view = view_from(5);
    for (size_t i = 0; i < 16; i += 5) view.shadow_from_world[i] = 1;
    prepare(RP_STREAMS_BUFFERS, {view});
    const rpfx::ViewConstants constants = constants_of(0);
    // A Y of 1 in clip space is the viewport's first row, and the shadow map's.
    EXPECT_EQ(constants.viewport[1] + constants.viewport[3], 20);
    EXPECT_EQ(constants.viewport[1], 120);
    EXPECT_EQ(0.5 + 0.5 * constants.shadow_from_eye[5], 0);
}

TEST_F(Draws, the_clip_space_decides_depth_and_a_mirror_turns_faces_round) {
    const auto metres_at = [&](rp_clip_space space, float depth) {
        rp_view view = view_from(5);
        view.clip_space = space;
        prepare(RP_STREAMS_BUFFERS, {view});
        EXPECT_EQ(info_of(0).front_is_clockwise, space == RP_CLIP_VULKAN ? 1U : 0U);
        const auto [x, y, z, w] = constants_of(0).depth_terms;
        return (x + y * depth) / (z + w * depth);
    };
    for (const rp_clip_space space : {RP_CLIP_OPENGL_ZERO_TO_ONE, RP_CLIP_DIRECT3D, RP_CLIP_VULKAN})
        EXPECT_FLOAT_EQ(metres_at(space, 0.75F), 4);
    EXPECT_FLOAT_EQ(metres_at(RP_CLIP_OPENGL, 0.75F), 2);

    rp_view mirrored = view_from(5);
    mirrored.view[5] = -1;
    prepare(RP_STREAMS_BUFFERS, {mirrored});
    EXPECT_THAT((std::array{info_of(0).depth_is_reversed, info_of(0).front_is_clockwise}), ElementsAre(0, 1));
    EXPECT_THAT(constants_of(0).eye, IsNear(0, 0, 5, 0));
    EXPECT_EQ(constants_of(0).clip_from_eye[0], 1);
}

TEST_F(Draws, bad_calls_are_named_and_leave_the_last_frame) {
    const Player& player = play(cloud);
    rp_view_info info{sizeof info};
    EXPECT_EQ(rp_draws_get_view(context, 0, &info), RP_ERROR_STATE);
    rp_streams streams = prepare(RP_STREAMS_BUFFERS, {view_from(5)});
    const auto refusal = [&](const auto& spoil) -> std::string {
        std::array views = {view_from(5), view_from(5)};
        spoil(views[1]);
        EXPECT_EQ(rp_draws_prepare(context, RP_STREAMS_BUFFERS, views.data(), 2, &streams), RP_ERROR_ARGUMENT);
        return rp_context_error(context);
    };
    EXPECT_THAT(refusal([](rp_view& view) { view.projection[0] = NAN; }), HasSubstr("view 1 has a matrix"));
    EXPECT_THAT(refusal([](rp_view& view) { view.viewport.x = NAN; }), HasSubstr("no viewport"));
    EXPECT_THAT(refusal([](rp_view& view) { view.sun_color[2] = INFINITY; }), HasSubstr("a sun or a sky"));
    EXPECT_THAT(refusal([](rp_view& view) { view.fog_density = NAN; }), HasSubstr("fog"));
    EXPECT_THAT(refusal([](rp_view& view) { std::memset(&view.clip_space, 9, sizeof view.clip_space); }),
                HasSubstr("clip_space"));
    const rp_view good = view_from(5);
    EXPECT_EQ(rp_draws_prepare(context, RP_STREAMS_BUFFERS, &good, RP_MAX_VIEWS + 1, &streams), RP_ERROR_LIMIT);
    EXPECT_EQ(rp_draws_prepare(context, RP_STREAMS_BUFFERS, nullptr, 1, &streams), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_draws_prepare(context, RP_STREAMS_BUFFERS, &good, 1, nullptr), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_draws_prepare(nullptr, RP_STREAMS_BUFFERS, &good, 1, &streams), RP_ERROR_ARGUMENT);
    rp_draw draw{sizeof draw};
    EXPECT_EQ(rp_draws_get(context, 1, 0, &draw), RP_ERROR_STATE);
    EXPECT_EQ(rp_draws_get(context, 0, 2, &draw), RP_ERROR_ARGUMENT);
    rp_renderer_info renderer{sizeof renderer};
    rp_texture_info texture{sizeof texture};
    EXPECT_EQ(rp_asset_get_renderer(context, player.asset, 2, &renderer), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_asset_get_renderer(context, {}, 0, &renderer), RP_ERROR_STALE_HANDLE);
    EXPECT_EQ(rp_asset_get_texture(context, player.asset, 0, &texture), RP_ERROR_ARGUMENT);
    EXPECT_EQ(draws_of(0).size(), 2U);
}

TEST(DrawsMemory, each_allocation_may_fail_and_a_filling_pool_makes_no_more) {
    struct Heap {
        int allowed = 1 << 30;
        int held = 0;
    } heap;
    const rp_context_desc desc{.struct_size = sizeof desc,
                               .allocate = [](void* user, size_t size, size_t alignment) -> void* {
                                   Heap& counts = *static_cast<Heap*>(user);
                                   if (counts.allowed-- <= 0) return nullptr;
                                   ++counts.held;
                                   return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
                               },
                               .release =
                                   [](void* user, void* memory) {
                                       --static_cast<Heap*>(user)->held;
                                       std::free(memory);
                                   },
                               .allocator_user = &heap};
    const std::string bytes = write_asset(
        build(Sketch{.emitter = "'rate': 900, 'speed': 1",
                     .system = "'capacity': 200, 'lifetime': 0.5, "
                               "'render': [{'sort': 'incremental'}, {}, {'blend': 'additive'}, {'type': 'ribbon'}]"})
            .asset);
    const std::array views = {view_from(5), view_from(-5)};
    for (const rp_stream_form form : {RP_STREAMS_BUFFERS, RP_STREAMS_ATTRIBUTES}) {
        heap.allowed = 1 << 30;
        rp_context* context = nullptr;
        rp_pool_desc pool{.struct_size = sizeof pool, .max_instances = 2};
        rp_instance_desc start{sizeof start};
        rp_instance instance{};
        ASSERT_EQ(rp_context_create(&desc, &context), RP_OK);
        ASSERT_EQ(rp_asset_load(context, bytes.data(), bytes.size(), &pool.asset), RP_OK);
        ASSERT_EQ(rp_pool_create(context, &pool, &start.pool), RP_OK);
        for (int i = 0; i < 2; ++i) ASSERT_EQ(rp_instance_create(context, &start, &instance), RP_OK);
        ASSERT_EQ(rp_advance(context, 0.02), RP_OK);
        rp_streams streams{sizeof streams};
        int failures = 0;
        for (heap.allowed = 0; rp_draws_prepare(context, form, views.data(), 2, &streams) != RP_OK; heap.allowed = 1) {
            ASSERT_STREQ(rp_context_error(context), "out of memory");
            ASSERT_LT(++failures, 100);
        }
        EXPECT_GT(failures, 10);
        heap.allowed = 0;
        for (int frame = 0; frame < 1000; ++frame) {
            ASSERT_EQ(rp_advance(context, 0.02), RP_OK);
            ASSERT_EQ(rp_draws_prepare(context, form, views.data(), 2, &streams), RP_OK);
        }
        rp_context_destroy(context);
        EXPECT_EQ(heap.held, 0);
    }
}

}  // namespace
}  // namespace rparticle::test
