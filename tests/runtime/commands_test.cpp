// What a Vulkan pool records, which decides its cost on any device.
#include <fmt/core.h>

#include "game.h"
#include "reversed_commands.h"
#include "stage/command_counts.h"
#include "stage/recording.h"
#include "stage/views.h"

namespace rparticle::test {
namespace {

/// It keeps twice its rate alive.
Sketch steered_fountain(int rate) {
    return {.emitter = fmt::format("'rate': {}, 'spread': 20, 'speed': {{'param': 'power'}}", rate),
            .fields = {gravity, "'type': 'drag', 'strength': 0.3"},
            .system = "'lifetime': 2, 'size': 0.01",
            .top = "'parameters': {'power': {'default': 1, 'max': 9}}"};
}

/// Instances of one effect, measured, culled, sorted and drawn.
class Counted {
public:
    explicit Counted(const std::string& text, uint32_t count = 1, PFN_vkGetInstanceProcAddr loader = counting_loader) {
        const rp_vk_desc device{sizeof device,  1, loader, gpu().instance, gpu().physical_device, gpu().device,
                                picture_.format};
        host.check(rp_vk_attach(host.context(), &device));
        const rp_pool_desc storage{sizeof storage, count, load_effect(host, text), RP_BACKEND_VULKAN};
        host.check(rp_pool_create(host.context(), &storage, &pool));
        rp_parameter power{};
        const bool is_steered = rp_asset_find_parameter(host.context(), storage.asset, "power", &power) == RP_OK;
        for (uint32_t i = 0; i < count; ++i) {
            const rp_instance_desc start{sizeof start, i, pool, {{0.001 * i, 0, 0}}};
            rp_instance& instance = instances.emplace_back();
            host.check(rp_instance_create(host.context(), &start, &instance));
            if (is_steered) host.check(rp_instance_set_float(host.context(), instance, power, 1 + 0.005F * i));
        }
        rp_camera camera{sizeof camera};
        std::ranges::copy(view_.view, camera.view);
        std::ranges::copy(view_.projection, camera.projection);
        host.check(rp_context_set_cameras(host.context(), &camera, 1));
    }

    CommandCounts frame(double seconds = step, uint32_t view_count = 1) {
        const std::vector views(view_count, view_);
        take_command_counts();
        gpu().run([&](VkCommandBuffer commands) {
            host.check(rp_vk_begin_frame(host.context(), commands));
            host.check(rp_advance(host.context(), seconds));
            host.check(rp_vk_prepare_draw(host.context(), views.data(), view_count));
            record_pass(commands, {&picture_, 0}, {}, [&] { host.check(rp_vk_draw(host.context(), 0, RP_PHASE_ALL)); });
            host.check(rp_vk_end_frame(host.context()));
        });
        return take_command_counts();
    }

    /// The first also sets things up.
    CommandCounts second_frame(uint32_t view_count = 1) {
        frame(step, view_count);
        return frame(step, view_count);
    }

    [[nodiscard]] uint64_t living() {
        frame(0);
        rp_pool_stats stats{sizeof stats};
        host.check(rp_pool_get_stats(host.context(), pool, &stats));
        return stats.living;
    }

    [[nodiscard]] std::vector<uint8_t> pixels() const {
        const size_t size = size_t{4} * picture_.size.width * picture_.size.height;
        const HostBuffer copy(gpu(), size, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        gpu().run([&](VkCommandBuffer commands) { record_download(commands, picture_, copy); });
        return {copy.bytes, copy.bytes + size};
    }

    /// Of each system of each instance.
    [[nodiscard]] std::vector<Particles> particles(uint32_t systems) const {
        gpu().run([&](VkCommandBuffer commands) {
            host.check(rp_vk_begin_frame(host.context(), commands));
            host.check(rp_vk_read_back(host.context(), pool));
            host.check(rp_vk_end_frame(host.context()));
        });
        std::vector<Particles> all(systems * instances.size());
        for (uint32_t i = 0; i < all.size(); ++i)
            all[i] = read_particles(host, pool, instances[i / systems], i % systems);
        return all;
    }

    Host host{nullptr, 1};
    rp_pool pool{};
    std::vector<rp_instance> instances;

private:
    Target picture_{gpu(), {64, 64}, VK_FORMAT_R8G8B8A8_UNORM};
    rp_vk_view view_ = camera_view(front, {}, picture_.viewport());
};

TEST(Commands, a_crowd_takes_the_dispatches_barriers_and_draws_of_one_instance) {
    Counted one(steered_fountain(50));
    Counted large(steered_fountain(50'000));
    Counted crowd(steered_fountain(50), 1000);
    const auto in_a_frame = [](Counted& counted) {
        counted.frame();
        // Fifty a second leave a step without a birth now and then, so the fullest counts.
        std::tuple<uint32_t, uint32_t, uint32_t> most;
        for (int i = 0; i < 2; ++i) {
            const CommandCounts counts = counted.frame();
            most = std::max(most, {counts.dispatches, counts.barriers, counts.draws});
        }
        return most;
    };
    const auto expected = in_a_frame(one);
    EXPECT_THAT(expected, testing::FieldsAre(testing::Gt(0U), testing::Gt(0U), 1U));
    EXPECT_EQ(in_a_frame(crowd), expected);
    EXPECT_EQ(in_a_frame(large), expected);
    ASSERT_GT(one.living(), 0U);
    EXPECT_EQ(crowd.living(), 1000 * one.living());
}

TEST(Commands, systems_without_events_between_them_share_their_barriers_and_so_do_views) {
    const Sketch first = steered_fountain(600);
    const CommandCounts one = Counted(first).second_frame();
    for (const CommandCounts more : {Counted(with_children(first, "'rate': 600", "'lifetime': 1")).second_frame(),
                                     Counted(first).second_frame(3)}) {
        EXPECT_GT(more.dispatches, one.dispatches);
        EXPECT_EQ(more.barriers, one.barriers);
    }
}

/// They die out of order, so that survivors have to move.
std::string uneven_sparks() {
    return replaced(sparks(), json("'lifetime': 1.5"), json("'lifetime': {'min': 0.2, 'max': 1.5}"));
}

TEST(Commands, those_between_two_barriers_may_run_in_any_order) {
    Counted forwards(uneven_sparks(), 3);
    Counted backwards(uneven_sparks(), 3, reversing_loader);
    for (int frame = 0; frame < 30; ++frame) {
        for (Counted* counted : {&forwards, &backwards}) counted->frame(3 * step, 2);
    }
    EXPECT_TRUE(std::ranges::equal(backwards.particles(2), forwards.particles(2), identical));
    EXPECT_THAT(forwards.pixels(), testing::Contains(testing::Gt(0)));
    EXPECT_TRUE(backwards.pixels() == forwards.pixels());
    EXPECT_EQ(backwards.living(), forwards.living());
}

TEST(Commands, only_the_barriers_next_to_the_draws_involve_them) {
    Counted counted(uneven_sparks());
    counted.frame();
    EXPECT_EQ(counted.frame(3 * step).drawing_barriers, 2U);
}

TEST(Commands, an_emitter_that_wants_no_births_records_nothing) {
    Counted counted(Sketch{.emitter = burst(10, 2.5 * step)});
    const uint32_t idle = counted.second_frame().dispatches;
    EXPECT_GT(counted.frame().dispatches, idle);
    EXPECT_EQ(counted.frame().dispatches, idle);
    EXPECT_EQ(counted.living(), 10U);
}

TEST(Commands, a_profiler_gets_each_pass_by_itself) {
    Counted counted(with_children(steered_fountain(600), "'rate': 600", "'lifetime': 1"));
    std::string calls;
    const rp_profiler note = [](void* text, uint32_t system, rp_backend where, int begins) {
        if (where != RP_BACKEND_VULKAN) return;
        const bool has_dispatched = take_command_counts().dispatches > 0;
        *static_cast<std::string*>(text) +=
            fmt::format("{}{}", has_dispatched ? "+" : "", "ABab"[system + 2 * (1 - begins)]);
    };
    counted.host.check(rp_pool_set_profiler(counted.host.context(), counted.pool, note, &calls));
    counted.frame();
    EXPECT_EQ(calls, "A+aA+aB+bB+b");
    EXPECT_EQ(counted.living(), 20U);
}

}  // namespace
}  // namespace rparticle::test
