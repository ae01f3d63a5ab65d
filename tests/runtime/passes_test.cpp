// Passes that solve, and births in broods, in assets that are built by hand.
#include <fmt/core.h>

#include "support/kernels.h"
#include "support/playing.h"
#include "targets/asset_writer.h"
#include "vulkan/hazards.h"

namespace rparticle::test {
namespace {

constexpr uint32_t count = 150;

/// In each round, every particle gives a third of what it has to another, and the two rows of its outbox take part.
rpfx::AssetT sharing(uint32_t repeat) {
    const std::string helpers = R"(
#define OWN page_address(group.page, lane, 4u)
#define ROW(index, row) outbox_words[page_address((GROUP_INDEX * 64u - group.element + index) / 64u, (index - group.element) % 64u, 2u) + 64u * row]
)";
    rpfx::AssetT asset =
        hand_made_asset(count, 4, *compile_kernel(helpers, "particle_words[OWN] = element * element;"));
    asset.systems[0]->outbox_words = 2;
    const auto add = [&](rpfx::Domain domain, const std::string& body) {
        return asset.passes.emplace_back(make_pass("", 0, domain, *compile_kernel(helpers, body)));
    };
    add(rpfx::Domain::Solve, "ROW(element, 0u) = particle_words[OWN]; ROW(element, 1u) = 0u;");
    const auto give =
        add(rpfx::Domain::Solve, fmt::format("uint third = ROW(element, 0u) / 3u, other = element * element % {}u;"
                                             "ROW(element, 0u) -= third; atomicAdd(ROW(other, 1u), third);",
                                             count));
    give->repeat = repeat;
    give->followers = 1;
    add(rpfx::Domain::Solve, "ROW(element, 0u) += ROW(element, 1u); ROW(element, 1u) = 0u;");
    add(rpfx::Domain::Particle, "particle_words[OWN] = ROW(element, 0u);");
    return asset;
}

std::vector<uint32_t> shared_plainly(uint32_t rounds) {
    std::vector<uint32_t> has(count);
    for (uint32_t i = 0; i < count; ++i) has[i] = i * i;
    for (uint32_t round = 0; round < rounds; ++round) {
        const std::vector<uint32_t> had = has;
        for (uint32_t i = 0; i < count; ++i) {
            has[i] -= had[i] / 3;
            has[i * i % count] += had[i] / 3;
        }
    }
    return has;
}

ON_EVERY_BACKEND(Passes);

TEST_P(Passes, a_run_of_passes_repeats_together_and_each_instance_keeps_to_its_own_rows) {
    for (const uint32_t repeat : {1, 4}) {
        const rp_pool_desc desc{sizeof desc, 2, load_asset(*host, sharing(repeat)), GetParam().kind};
        rp_instance_desc start{sizeof start};
        host->check(rp_pool_create(host->context(), &desc, &start.pool));
        std::array<rp_instance, 2> instances{};
        for (rp_instance& instance : instances) {
            host->check(rp_instance_create(host->context(), &start, &instance));
            advance(2.0 / 60);
        }
        for (size_t i = 0; i < instances.size(); ++i) {
            ASSERT_EQ(read_particles(*host, start.pool, instances[i], 0).count, count);
            std::vector<std::array<uint32_t, 4>> got(count);
            host->check(
                rp_instance_read(host->context(), instances[i], 0, "0", got.data(), got.size() * sizeof got[0]));
            const std::vector<uint32_t> expected = shared_plainly(repeat * (i == 0 ? 4 : 2));
            for (uint32_t index = 0; index < count; ++index)
                ASSERT_EQ(got[index][0], expected[index]) << repeat << " " << index;
        }
        host->check(rp_pool_destroy(host->context(), start.pool));
    }
}

TEST_P(Passes, swaps_thread_every_lane_on_one_list_and_a_maximum_finds_the_greatest) {
    rpfx::AssetT asset = hand_made_asset(count, 4, *compile_kernel("", "outbox_words[0] = outbox_words[1] = 0u;"));
    asset.systems[0]->outbox_words = 1;
    const auto join = compile_kernel(
        "",
        "particle_words[page_address(group.page, lane, 4u)] = atomicExchange(outbox_words[0], element + 1u);"
        "atomicMax(outbox_words[1], element * 0x3000001u);");
    const auto tell = compile_kernel("",
                                     "for (uint i = 0u; i < 2u; ++i) particle_words[page_address(group.page, lane, 4u) "
                                     "+ 64u * (i + 1u)] = outbox_words[i];");
    asset.passes.insert(asset.passes.end(),
                        {make_pass("", 0, rpfx::Domain::Solve, *join), make_pass("", 0, rpfx::Domain::Solve, *tell)});
    const std::vector<uint32_t> words = results_on(GetParam(), asset);
    uint32_t length = 0;
    for (size_t next = words[1]; next != 0 && length <= count; next = words.at(4 * (next - 1))) ++length;
    EXPECT_EQ(length, count);
    EXPECT_EQ(words[2], 85 * 0x3000001U);
}

TEST_P(Passes, a_brood_is_born_whole_or_dropped_whole) {
    rpfx::AssetT asset =
        hand_made_asset(count, 4, *compile_kernel("", "particle_words[page_address(group.page, lane, 4u)] = element;"));
    asset.passes[1]->brood = 40;
    Player player(*host, load_asset(*host, asset), GetParam().kind, 0);
    player.play(asset.step);
    EXPECT_EQ(player.particles(0).count, 120U);
    EXPECT_EQ(player.particles(0).dropped, (count - 3) * 40);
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
