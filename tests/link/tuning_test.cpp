// What a push does to a game's effect.
#include <fmt/core.h>

#include "link/linked.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

class Tuning : public Linked {
protected:
    static std::string tunable(const std::string& text) {
        return write_asset(build(text, {.preview = true, .keep_state = true, .keeps_bounds = true}).asset);
    }
};
INSTANTIATE_TEST_SUITE_P(, Tuning, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

std::string jet(double speed, double lift = 0, const std::vector<std::string>& fields = {}) {
    return Sketch{.emitter = fmt::format("'rate': 60, 'speed': {}, 'position': [0, {{'param': 'lift'}}, 0]", speed),
                  .fields = fields,
                  .system = "'lifetime': 2",
                  .top = fmt::format("'parameters': {{'lift': {{'default': {}}}}}", lift)};
}

TEST_P(Tuning, numbers_change_under_the_living_particles_and_more_replaces_the_effect_in_place) {
    const rp_instance instance = start(jet(1), {.transform = {{5, 0, 0}}});
    connect();
    advance(0.5);
    EXPECT_EQ(push_bytes(tunable(jet(2))).problem, "");
    advance(0.5);
    EXPECT_EQ(particles(instance).count, 60);
    EXPECT_NEAR(particles(instance).velocities.front()[1], 2, 1e-5);

    EXPECT_TRUE(push_bytes(tunable(jet(3, 10))).kept_particles);
    advance(0.5);
    const Particles mixed = particles(instance);
    ASSERT_EQ(mixed.count, 90);
    EXPECT_NEAR(mixed.velocities.front()[1], 2, 1e-5);
    EXPECT_NEAR(mixed.velocities.back()[1], 3, 1e-5);
    EXPECT_NEAR(mixed.positions.back()[1], 10, 0.1) << "the parameter follows its default";
    EXPECT_NEAR(bounds(instance).highest[1], 11.5, 0.3);

    // The game's handle stands for the new numbers too.
    const rp_pool_desc another{.struct_size = sizeof another, .asset = asset, .backend = GetParam().kind};
    check(rp_pool_create(context(), &another, &pool));
    const rp_instance second = add();
    advance(step);
    EXPECT_NEAR(particles(second).velocities.at(0)[1], 3, 1e-5);

    EXPECT_FALSE(push_bytes(tunable(jet(0, 0, {"'type': 'uniform', 'force': [0, 0, 1]"}))).kept_particles);
    advance(step);
    EXPECT_THAT(replacements, testing::ElementsAre(0, 1, 0));
    EXPECT_NEAR(particles(instance).positions.front()[0], 5, 1e-5);
    EXPECT_NEAR(particles(instance).velocities.front()[2], particles(instance).ages.front(), 1e-3);
}

TEST_P(Tuning, a_broken_asset_or_a_wrong_name_leaves_the_old_one_playing) {
    const rp_instance instance = start(jet(1));
    connect();
    advance(0.5);
    std::string broken = tunable(jet(2));
    broken[broken.size() / 2] ^= 1;
    EXPECT_THAT(push_bytes(broken).problem, HasSubstr("damaged"));
    EXPECT_NE(push_bytes(jet(2)).problem, "") << "a document, which could name files, is never compiled";
    EXPECT_EQ(push_bytes(tunable(jet(2)), "../other").problem, R"(the game has no effect "../other"; it has "fx")");
    advance(0.5);
    EXPECT_EQ(particles(instance).count, 60);
    EXPECT_NEAR(particles(instance).velocities.back()[1], 1, 1e-5);
    EXPECT_EQ(push_bytes(tunable(jet(2))).problem, "");
}

TEST_P(Tuning, counts_and_times_come_back_summed_over_the_instances) {
    make_pool(jet(1), {.backend = GetParam().kind, .deferred = 1});
    const std::array instances = {add(), add()};
    connect();
    advance(0.25, 2);
    ASSERT_EQ(status(instances[0]).living, 30);
    rplink::ReportT report;
    poll_until([&] { return (report = game().report.value_or(rplink::ReportT())).systems.at(0)->living == 60; });
    EXPECT_EQ(report.instances, 2);
    EXPECT_EQ(report.systems[0]->name, "s");
    EXPECT_EQ(report.systems[0]->capacity, 2 * host->info(asset, 0).capacity);
    EXPECT_GT(report.cpu_seconds, 0);
    EXPECT_GT(report.frame_seconds, 0);
}

TEST(LinkApi, wrong_calls_are_refused_and_only_loopback_needs_no_token) {
    const Host host(nullptr, 1);
    rp_link* link = nullptr;
    rp_link_desc desc{.struct_size = sizeof desc, .address = "0"};
    EXPECT_EQ(rp_link_create(nullptr, &link), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_link_create(&desc, &link), RP_ERROR_ARGUMENT);
    desc.context = host.context();
    EXPECT_EQ(rp_link_create(&desc, nullptr), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_link_poll(nullptr), RP_ERROR_ARGUMENT);
    for (const char* open : {"0.0.0.0:0", "[::]:0"}) {
        desc.address = open;
        EXPECT_EQ(rp_link_create(&desc, &link), RP_ERROR_ARGUMENT);
        EXPECT_THAT(rp_context_error(host.context()), HasSubstr("needs a token"));
    }
    desc.address = "0";
    host.check(rp_link_create(&desc, &link));
    EXPECT_THAT(rp_link_address(link), testing::StartsWith("127.0.0.1:"));
    EXPECT_EQ(rp_link_offer(link, "fx", {}), RP_ERROR_STALE_HANDLE);
    rp_link* second = nullptr;
    desc.address = rp_link_address(link);
    EXPECT_EQ(rp_link_create(&desc, &second), RP_ERROR_STATE);
    EXPECT_THAT(rp_context_error(host.context()), HasSubstr("cannot listen on 127.0.0.1:"));
    rp_link_destroy(link);
}

}  // namespace
}  // namespace rparticle::test
