// What the CPU does in place of an asset's plain passes must come to the same: shortcuts, packed lanes and ranges.
#include <algorithm>

#include "support/playing.h"

namespace rparticle::test {
namespace {

/// The same asset, with none of the CPU's stand-ins.
rpfx::AssetT plain(const std::string& text) {
    rpfx::AssetT asset = build(text, {.keep_state = true}).asset;
    for (const auto& pass : asset.passes) {
        pass->shortcut = nullptr;
        pass->reach = nullptr;
    }
    return asset;
}

template <class Member>
bool has(const std::string& text, Member rpfx::PassT::* member) {
    return std::ranges::any_of(build(text, {.keep_state = true}).asset.passes,
                               [&](const auto& pass) { return (*pass).*member != nullptr; });
}

/// Some fly, some bounce and some come to rest, so that pages have few lanes set aside, or most.
Sketch rain_on(const std::string& collider) {
    return {.emitter =
                "'type': 'box', 'size': [2, 0, 2], 'position': [0, 2, 0], 'rate': 2000, 'speed': {'min': -3, 'max': 1}",
            .fields = {gravity},
            .colliders = {collider},
            .system = "'lifetime': {'min': 0.6, 'max': 1.2}, 'size': 0.05"};
}

TEST(Shortcut, leaves_out_no_hit_of_any_collider) {
    save("cube.obj", cube_file());
    save("slope.tga", image_file(2, 1, {0, 0, 0, 255, 255, 255, 255, 255}));
    for (const char* collider :
         {"'type': 'plane', 'rotation': [0, 0, 10]", "'type': 'plane', 'response': 'stick'",
          "'type': 'sphere', 'radius': 0.8", "'type': 'box', 'size': [5, 5, 5], 'side': 'inside'",
          "'type': 'mesh', 'file': 'cube.obj', 'response': 'kill'",
          "'type': 'heightfield', 'image': 'slope.tga', 'size': [4, 1, 4]"}) {
        SCOPED_TRACE(collider);
        const std::string text = rain_on(collider);
        ASSERT_TRUE(has(text, &rpfx::PassT::shortcut));
        const Host host(nullptr, 1);
        const auto play = [&](rp_asset asset) {
            Player player(host, asset, RP_BACKEND_CPU, 0);
            player.play(1.5, {.velocity = {0.3, 0.2, 0}});
            return player.particles(0);
        };
        const Particles quick = play(load_effect(host, text));
        const Particles slow = play(load_asset(host, plain(text)));
        ASSERT_EQ(quick.ids, slow.ids);
        // The two kernels may fuse other products, and a bounce on an edge magnifies that.
        uint32_t apart = 0;
        for (uint32_t i = 0; i < quick.count; ++i)
            apart += distance(quick.positions[i], slow.positions[i]) > 1e-3 ? 1 : 0;
        EXPECT_GT(quick.count, 500U);
        EXPECT_LE(apart, 2U);
    }
}

TEST(PackedBirths, are_the_same_as_those_that_fill_pages) {
    const Host host(nullptr, 1);
    const auto play = [&](const std::string& emitters) {
        const std::string text =
            Sketch{.emitter = emitters + ", 'speed': {'min': 1, 'max': 2}, 'spread': 40", .fields = {gravity}};
        Player player(host, load_effect(host, text), RP_BACKEND_CPU, 7);
        player.play(0.5);
        return player.particles(0);
    };
    const Particles few = play(burst(5));
    const Particles many = play(burst(64));
    ASSERT_EQ(few.count, 5U);
    EXPECT_EQ(few.positions, std::vector(many.positions.begin(), many.positions.begin() + 5));
}

/// Asked for in some frames only, so that they come both from the step and from a look of their own. Drawing starts
/// and stops interpolating, also in frames without a step, and that changes which ranges are needed.
std::vector<rp_bounds> bounds_over_time(const Host& host, rp_asset asset) {
    Player player(host, asset, RP_BACKEND_CPU, 0);
    std::vector<rp_bounds> boxes;
    for (int frame = 0; frame < 60; ++frame) {
        host.check(rp_context_set_interpolation(host.context(), frame % 7 < 4 ? 1 : 0));
        player.advance(frame % 3 == 0 ? 0.03 : 0.007, {.velocity = {1, 0, 0}});
        if (frame % 10 < 4) continue;
        host.check(
            rp_instance_get_bounds(host.context(), player.instance, &boxes.emplace_back(rp_bounds{sizeof(rp_bounds)})));
    }
    return boxes;
}

TEST(Ranges, give_bounds_that_hold_the_exact_ones_and_little_more) {
    Sketch local = fountain(9000);
    local.system += ", 'space': 'local'";
    Sketch streaks = fountain(100);
    streaks.system += ", 'render': {'type': 'streak', 'stretch': 0.02}";
    for (const std::string text : {fountain(30'000), local, streaks, rain_on("'type': 'plane'")}) {
        SCOPED_TRACE(text);
        ASSERT_TRUE(has(text, &rpfx::PassT::reach));
        for (const Backend& backend : cpu_backends()) {
            const std::unique_ptr<Host> host = backend.make_host(2);
            const std::vector<rp_bounds> loose = bounds_over_time(*host, load_effect(*host, text));
            const std::vector<rp_bounds> exact = bounds_over_time(*host, load_asset(*host, plain(text)));
            std::vector<double> room;
            for (size_t i = 0; i < 3 * exact.size(); ++i) {
                room.push_back(exact[i / 3].lowest[i % 3] - loose[i / 3].lowest[i % 3]);
                room.push_back(loose[i / 3].highest[i % 3] - exact[i / 3].highest[i % 3]);
            }
            EXPECT_GT(std::ranges::min(room), -1e-5) << backend.name();
            EXPECT_LT(std::ranges::max(room), 0.4) << backend.name();
        }
    }
}

}  // namespace
}  // namespace rparticle::test
