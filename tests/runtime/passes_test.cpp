// A spring chain, built by hand, proves repeated passes over coloured batches.
#include <fmt/core.h>

#include <cmath>

#include "support/kernels.h"
#include "support/playing.h"
#include "targets/asset_writer.h"
#include "vulkan/hazards.h"

namespace rparticle::test {
namespace {

/// A particle is its height and its height a step ago. The first is pinned.
constexpr uint32_t links = 150;
constexpr float rest_length = 0.1F;
constexpr float sag_per_step = 0.001F;

rpfx::AssetT chain(uint32_t repeat) {
    const std::string helpers = R"(
float get(uint at) { return uintBitsToFloat(particle_words[at]); }
void put(uint at, float value) { particle_words[at] = floatBitsToUint(value); }
#define OWN page_address(group.page, lane, 4u)
)";
    rpfx::AssetT asset = hand_made_asset(
        links + 1, 4, *compile_kernel(helpers, "put(OWN, -0.2 * float(element)); put(OWN + 64u, get(OWN));"));
    const auto fall = compile_kernel(helpers, fmt::format(R"(
    float now = get(OWN);
    if (element > 0u) put(OWN, now + 0.9 * (now - get(OWN + 64u)) - {});
    put(OWN + 64u, now);)",
                                                          sag_per_step));
    const auto relax = compile_kernel(helpers, fmt::format(R"(
    uint link = table_words[element];
    uint upper = particle_address(group.instance, link, 4u), lower = particle_address(group.instance, link + 1u, 4u);
    float stretch = get(upper) - get(lower) - {}, share = link == 0u ? 0.0 : 0.5;
    put(upper, get(upper) - share * stretch);
    put(lower, get(lower) + (1.0 - share) * stretch);)",
                                                           rest_length));

    for (const uint32_t colour : {0, 1}) {
        for (uint32_t link = colour; link < links; link += 2) asset.systems[0]->table_words.push_back(link);
    }
    asset.passes.push_back(make_pass("fall", 0, rpfx::Domain::Particle, *fall));
    asset.passes.push_back(make_pass("relax", 0, rpfx::Domain::Element, *relax));
    asset.passes.back()->batches = {links / 2, links / 2};
    asset.passes.back()->repeat = repeat;
    return asset;
}

std::vector<double> plain_chain(uint32_t repeat, int steps) {
    std::vector<double> now;
    for (uint32_t i = 0; i <= links; ++i) now.push_back(-0.2 * i);
    std::vector<double> before = now;
    for (int step = 0; step < steps; ++step) {
        for (uint32_t i = 1; i <= links; ++i)
            now[i] += 0.9 * (now[i] - std::exchange(before[i], now[i])) - sag_per_step;
        for (uint32_t sweep = 0; sweep < 2 * repeat; ++sweep) {
            for (uint32_t link = sweep % 2; link < links; link += 2) {
                const double stretch = now[link] - now[link + 1] - rest_length;
                now[link] -= link == 0 ? 0 : stretch / 2;
                now[link + 1] += link == 0 ? stretch : stretch / 2;
            }
        }
    }
    return now;
}

ON_EVERY_BACKEND(Passes);

TEST_P(Passes, a_spring_chain_matches_a_plain_solver_at_each_repeat_count) {
    for (const uint32_t repeat : {1, 3, 20}) {
        const rp_pool_desc desc{sizeof desc, 2, load_asset(*host, chain(repeat)), GetParam().kind};
        rp_instance_desc start{sizeof start};
        host->check(rp_pool_create(host->context(), &desc, &start.pool));
        std::array<rp_instance, 2> instances{};
        for (rp_instance& instance : instances) {
            host->check(rp_instance_create(host->context(), &start, &instance));
            advance(5.0 / 60);
        }
        for (size_t i = 0; i < instances.size(); ++i) {
            ASSERT_EQ(read_particles(*host, start.pool, instances[i], 0).count, links + 1);
            std::vector<std::array<float, 4>> got(links + 1);
            host->check(
                rp_instance_read(host->context(), instances[i], 0, "0", got.data(), got.size() * sizeof got[0]));
            const std::vector<double> expected = plain_chain(repeat, i == 0 ? 10 : 5);
            for (uint32_t link = 0; link <= links; ++link)
                ASSERT_NEAR(got[link][0], expected[link], 1e-3) << repeat << " " << link;
        }
        EXPECT_GT(std::abs(plain_chain(repeat, 5).back() - plain_chain(repeat + 1, 5).back()), 0.01);
        host->check(rp_pool_destroy(host->context(), start.pool));
    }
}

/// Tells which commands need a barrier, in a pool of two systems with two queues.
class Hazards : public testing::Test {
protected:
    Hazards() { EXPECT_TRUE(hazards_.allocate(allocator_, 2, 2)); }

    bool needs_barrier(const runtime::Use& use) {
        const bool conflicts = hazards_.earliest(use) > level_;
        hazards_.note(use, level_ += conflicts ? 1 : 0);
        return conflicts;
    }

private:
    runtime::Allocator allocator_;
    runtime::Hazards hazards_;
    uint64_t level_ = 0;
};

TEST_F(Hazards, a_barrier_comes_between_any_two_uses_of_a_buffer_unless_both_read) {
    EXPECT_FALSE(needs_barrier({0, 0b001, 0b010}));
    EXPECT_FALSE(needs_barrier({0, 0b001, 0b100}));
    EXPECT_TRUE(needs_barrier({0, 0b010, 0})) << "read after write";
    EXPECT_FALSE(needs_barrier({0, 0b100, 0})) << "the barrier covered that write too";
    EXPECT_TRUE(needs_barrier({0, 0, 0b010})) << "write after read";
    EXPECT_TRUE(needs_barrier({0, 0, 0b010})) << "write after write";
}

TEST_F(Hazards, systems_wait_for_each_other_only_over_what_they_have_in_common) {
    using namespace runtime::buffers;
    EXPECT_FALSE(needs_barrier({.system = 0, .writes = particles, .shares = inbox, .queue = 0}));
    EXPECT_FALSE(needs_barrier({.system = 1, .writes = particles, .shares = inbox, .queue = 1}));
    EXPECT_TRUE(needs_barrier({.system = 1, .shares = inbox, .queue = 0})) << "the same queue";
    EXPECT_TRUE(needs_barrier({.system = 0, .reads = inbox})) << "read after a shared write";
    EXPECT_TRUE(needs_barrier({.system = 1, .writes = rings, .shares = inbox})) << "shared write after read";
    EXPECT_TRUE(needs_barrier({.reads = rings})) << "those of every system";
    EXPECT_TRUE(needs_barrier({.system = 0, .writes = rings}));
}

}  // namespace
}  // namespace rparticle::test
