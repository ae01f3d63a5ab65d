#include <rparticle/rparticle_vulkan.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "support/playing.h"

namespace rparticle::test {
namespace {

constexpr double step = 1.0 / 60;

ON_EVERY_BACKEND(Instances);

rp_pool make_pool(const Host& host, const std::string& text, rp_backend backend, uint32_t instances) {
    const rp_pool_desc desc{sizeof desc, instances, load_effect(host, text), backend};
    rp_pool pool{};
    host.check(rp_pool_create(host.context(), &desc, &pool));
    return pool;
}

rp_instance add_instance(const Host& host, rp_pool pool, uint32_t seed, double x = 0) {
    const rp_instance_desc desc{sizeof desc, seed, pool, {{x, 0, 0}}};
    rp_instance instance{};
    host.check(rp_instance_create(host.context(), &desc, &instance));
    return instance;
}

TEST_P(Instances, the_frame_rate_changes_nothing_and_the_seed_does) {
    const Particles expected = play(fountain(), 1);
    for (const double frame : {1.0 / 30, 1.0 / 144, 0.0123, 1.0})
        EXPECT_TRUE(identical(play(fountain(), 1, {.frame_seconds = frame}), expected)) << frame;
    const std::unique_ptr<Player> uneven = start(fountain());
    std::mt19937 random(1);
    for (double left = 1; left > 0;) {
        const double frame = std::min(left, static_cast<double>(random() % 500) * 1e-4);
        advance(frame);
        left -= frame;
    }
    EXPECT_TRUE(identical(uneven->particles(0), expected));
    EXPECT_FALSE(identical(play(fountain(), 1, {}, 1), expected));
}

TEST_P(Instances, each_of_a_crowd_plays_as_if_alone) {
    Sketch sketch = fountain();
    sketch.emitter = "'rate': {'param': 'rate'}, 'spread': 20, 'speed': 3";
    sketch.top += ", 'parameters': {'rate': {'max': 300}}";
    constexpr uint32_t crowd = 150;
    const rp_pool pool = make_pool(*host, sketch, GetParam().kind, crowd);
    std::vector<rp_instance> instances;
    // They start at different times, and some have no particles at all.
    for (uint32_t i = 0; i < crowd; ++i) {
        instances.push_back(add_instance(*host, pool, i, i));
        set(instances.back(), "rate", {static_cast<float>(i % 7 * 50)});
        if (i % 50 == 49) advance(0.5);
    }
    for (const uint32_t i : {1, 62, 63, 64, 65, 129, 149}) {
        const rp_pool own = make_pool(*host, sketch, GetParam().kind, 1);
        const rp_instance alone = add_instance(*host, own, i, i);
        set(alone, "rate", {static_cast<float>(i % 7 * 50)});
        const uint32_t rounds = 3 - i / 50;
        host->frame([&](VkCommandBuffer) { host->check(rp_instance_advance(host->context(), alone, 0.5 * rounds)); });
        const Particles in_crowd = read_particles(*host, pool, instances[i], 0);
        EXPECT_TRUE(i % 7 == 0 ? in_crowd.count == 0 : identical(in_crowd, read_particles(*host, own, alone, 0))) << i;
    }
}

TEST_P(Instances, one_can_pause_seek_and_be_replaced_without_touching_another) {
    const Particles at_half = play(fountain(), 0.5);
    const Particles at_one = play(fountain(), 1);
    const rp_pool pool = make_pool(*host, fountain(), GetParam().kind, 2);
    rp_instance first = add_instance(*host, pool, 0);
    const rp_instance second = add_instance(*host, pool, 0);
    advance(0.5);
    host->check(rp_instance_set_paused(host->context(), first, 1));
    advance(0.5);
    EXPECT_TRUE(identical(read_particles(*host, pool, first, 0), at_half));

    host->check(rp_instance_reset(host->context(), first));
    EXPECT_EQ(read_particles(*host, pool, first, 0).count, 0U);
    host->frame([&](VkCommandBuffer) { host->check(rp_instance_advance(host->context(), first, 1)); });
    EXPECT_TRUE(identical(read_particles(*host, pool, first, 0), at_one));

    host->check(rp_instance_destroy(host->context(), first));
    first = add_instance(*host, pool, 0);
    host->frame([&](VkCommandBuffer) { host->check(rp_instance_advance(host->context(), first, 0.5)); });
    EXPECT_TRUE(identical(read_particles(*host, pool, first, 0), at_half));
    EXPECT_TRUE(identical(read_particles(*host, pool, second, 0), at_one));
}

TEST_P(Instances, stopping_lets_particles_finish) {
    const std::unique_ptr<Player> player = start(Sketch{.emitter = "'rate': 100", .system = "'lifetime': 1"});
    advance(0.5);
    host->check(rp_instance_stop(host->context(), player->instance));
    advance(0.7);
    EXPECT_EQ(player->particles(0).count, 30U);
}

TEST_P(Instances, nothing_is_born_on_the_way_of_a_teleport) {
    const std::unique_ptr<Player> player = start(Sketch{.emitter = "'rate': 1000"});
    advance(0.11);
    const rp_transform far{{1000, 0, 0}};
    host->check(rp_instance_teleport(host->context(), player->instance, &far));
    advance(0.09);
    const std::vector<Vector> positions = player->particles(0).positions;
    EXPECT_EQ(std::ranges::count(positions, Vector{0, 0, 0}), 100);
    EXPECT_EQ(std::ranges::count(positions, Vector{1000, 0, 0}), 100);
}

TEST_P(Instances, slow_motion_survives_far_from_the_origin) {
    const rp_pool pool =
        make_pool(*host, Sketch{.emitter = burst(1) + ", 'direction': [1, 0, 0], 'speed': 0.02"}, GetParam().kind, 1);
    const rp_instance instance = add_instance(*host, pool, 0, 10000);
    advance(1);
    EXPECT_THAT(read_particles(*host, pool, instance, 0).positions.at(0), IsNear(10000.02, 0, 0, 0.001));
}

TEST_P(Instances, a_full_system_drops_and_counts_new_births_and_refills_at_once) {
    const std::unique_ptr<Player> player =
        start(Sketch{.emitter = "'rate': 6000", .system = "'capacity': 128, 'lifetime': 0.1"});
    player->play(5 * step);
    EXPECT_EQ(player->particles(0).dropped, 500U - 128);
    EXPECT_EQ(player->particles(0).ids.back(), 127U);
    for (int i = 0; i < 20; ++i) {
        player->play(step);
        ASSERT_EQ(player->particles(0).count, 128U);
    }
}

TEST_P(Instances, compaction_keeps_exactly_the_living_in_birth_order) {
    // Each particle's x is its lifetime. Some die as newborns, and the ring goes round many times.
    const std::string span = "{'min': 0, 'max': 0.2, 'random': 'r'}";
    for (const int rate : {100, 3840, 20000}) {
        const std::string emitter = "'rate': " + std::to_string(rate) + ", 'position': [" + span + ", 0, 0]";
        const std::unique_ptr<Player> mortal = start(Sketch{.emitter = emitter, .system = "'lifetime': " + span});
        const std::unique_ptr<Player> immortal = start(Sketch{.emitter = emitter, .system = "'lifetime': 2"});
        for (int round = 0; round < 6; ++round) {
            advance(13 * step);
            const Particles all = immortal->particles(0);
            Particles living;
            for (uint32_t i = 0; i < all.count; ++i) {
                if (all.ages[i] >= all.positions[i][0] - step / 1000) continue;
                living.ids.push_back(all.ids[i]);
                living.positions.push_back(all.positions[i]);
            }
            ASSERT_EQ(mortal->particles(0).ids, living.ids) << rate;
            ASSERT_EQ(mortal->particles(0).positions, living.positions) << rate;
            ASSERT_EQ(mortal->particles(0).dropped, 0U);
        }
    }
}

Particles play_on(const Backend& backend, uint32_t threads, const std::string& text, double seconds,
                  uint32_t system = 0) {
    const std::unique_ptr<Host> host = backend.make_host(threads);
    Player player(*host, load_effect(*host, text), backend.kind, 0);
    player.play(seconds);
    return player.particles(system);
}

TEST(Threads, change_nothing) {
    for (const Backend& backend : cpu_backends()) {
        EXPECT_TRUE(identical(play_on(backend, 1, fountain(40000), 0.7), play_on(backend, 3, fountain(40000), 0.7)))
            << backend.name();
    }
}

TEST(Backends, agree_particle_by_particle) {
    for (const std::string& text : {std::string(fountain()), load(project_file("examples/sparks.rparticle"))}) {
        const uint32_t system = text == std::string(fountain()) ? 0 : 1;
        const Particles expected = play_on(vulkan, 1, text, 2, system);
        ASSERT_GT(expected.count, 600U);
        for (const Backend& backend : cpu_backends()) {
            const Particles got = play_on(backend, 1, text, 2, system);
            ASSERT_EQ(got.ids, expected.ids) << backend.name();
            for (uint32_t i = 0; i < got.count; ++i)
                ASSERT_LT(distance(got.positions[i], expected.positions[i]), 1e-3) << backend.name();
        }
    }
}

TEST(Backends, agree_on_a_dispatch_of_several_rows) {
    const Sketch many{.emitter = burst(2'200'000) + ", 'speed': 1", .system = "'lifetime': {'min': 0.02, 'max': 0.1}"};
    const Particles cpu = play_on(best_cpu, 2, many, 2 * step);
    EXPECT_NEAR(cpu.count, 2.2e6 * (0.1 - 2 * step) / 0.08, 3000);
    EXPECT_TRUE(cpu.ids == play_on(vulkan, 1, many, 2 * step).ids);
}

/// A loader that counts the commands which do work.
struct Counting {
    static inline int commands = 0;
    static inline int copies = 0;

    template <class Function>
    static PFN_vkVoidFunction address(Function function) {
        return reinterpret_cast<PFN_vkVoidFunction>(+function);
    }

    static PFN_vkVoidFunction device_function(VkDevice device, const char* wanted) {
        const std::string name = wanted;
        if (name == "vkCmdDispatch")
            return address(
                [](VkCommandBuffer c, uint32_t x, uint32_t y, uint32_t z) { ++commands, vkCmdDispatch(c, x, y, z); });
        if (name == "vkCmdDispatchIndirect")
            return address(
                [](VkCommandBuffer c, VkBuffer b, VkDeviceSize at) { ++commands, vkCmdDispatchIndirect(c, b, at); });
        if (name == "vkCmdCopyBuffer")
            return address([](VkCommandBuffer, VkBuffer, VkBuffer, uint32_t, const VkBufferCopy*) { ++copies; });
        return vkGetDeviceProcAddr(device, wanted);
    }

    static PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
        return std::string(name) == "vkGetDeviceProcAddr" ? address(device_function)
                                                          : vkGetInstanceProcAddr(instance, name);
    }
};

TEST(Vulkan, instances_share_dispatches_and_a_frame_reads_nothing_back) {
    const auto dispatches = [](uint32_t instances) {
        const Host host(nullptr, 1);
        const rp_vk_desc desc{
            sizeof desc,  1,           Counting::instance_function, gpu().instance, gpu().physical_device,
            gpu().device, scene_format};
        host.check(rp_vk_attach(host.context(), &desc));
        const rp_pool pool = make_pool(host, fountain(), RP_BACKEND_VULKAN, instances);
        for (uint32_t i = 0; i < instances; ++i) add_instance(host, pool, i);
        Counting::commands = 0;
        gpu().run([&](VkCommandBuffer commands) {
            host.check(rp_vk_begin_frame(host.context(), commands));
            host.check(rp_advance(host.context(), step));
            host.check(rp_vk_prepare_draw(host.context(), nullptr, 0));
            host.check(rp_vk_end_frame(host.context()));
        });
        return Counting::commands;
    };
    EXPECT_GT(dispatches(1), 0);
    EXPECT_EQ(dispatches(1), dispatches(4));
    // Beyond some thousands of pages, the update's and the drawing's lists of them take a dispatch each.
    EXPECT_EQ(dispatches(1000), dispatches(1) + 2);
    EXPECT_EQ(dispatches(2000), dispatches(1000));
    EXPECT_EQ(Counting::copies, 0);
}

}  // namespace
}  // namespace rparticle::test
