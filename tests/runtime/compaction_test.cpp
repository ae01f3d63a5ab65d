// Closing the gaps that the dead leave, in rings of every size that the back ends treat differently.
#include <fmt/core.h>

#include "support/kernels.h"
#include "support/playing.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

/// By turns, the oldest die, a scattering does, none does, and whole pages do.
bool dies(uint32_t id, uint32_t steps, uint32_t births) {
    const uint32_t mixed = (id + steps) * 0x9e3779b9U;
    const std::array ways = {id < (steps - 2) * births, mixed >> 30 == 0, false, (id / 100 + steps) % 3 == 0};
    return ways[steps % 4];
}

/// In each step some are born, which may die at once, like the rest. A particle's words are multiples of its id.
rpfx::AssetT mortal_asset(uint32_t capacity, uint32_t births) {
    const std::string helpers = fmt::format(R"(
#define OWN page_address(group.page, lane, 4u)
bool dies(uint id, uint instance) {{
    uint steps = instance_words[instance * RECORD_PARAMETERS + RECORD_STEPS], way = steps & 3u;
    if (way == 0u) return id < (steps - 2u) * {}u;
    if (way == 1u) return (id + steps) * 0x9e3779b9u >> 30 == 0u;
    return way == 3u && (id / 100u + steps) % 3u == 0u;
}})",
                                            births);
    rpfx::AssetT asset = hand_made_asset(capacity, 4, *compile_kernel(helpers, R"(
    uint id = ring_word(group.instance, RING_FIRST_ID) + element;
    for (uint word = 0u; word < 4u; ++word) particle_words[OWN + word * 64u] = id * (word + 1u);
    if (dies(id, group.instance)) MARK_DEAD();)"));
    asset.passes[0] = make_pass("ask", 0, rpfx::Domain::Instance,
                                *compile_kernel("", fmt::format("state_words[element] = {}u;", births)));
    asset.passes.insert(
        asset.passes.begin() + 1,
        make_pass("update", 0, rpfx::Domain::Particle,
                  *compile_kernel(helpers, "if (dies(particle_words[OWN], group.instance)) MARK_DEAD();")));
    return asset;
}

using Words = std::array<uint32_t, 4>;

std::vector<Words> plain_survivors(uint32_t capacity, uint32_t births, uint32_t steps) {
    std::vector<Words> living;
    uint32_t id = 0;
    for (uint32_t step = 1; step <= steps; ++step) {
        const auto is_dead = [&](const Words& words) { return dies(words[0], step, births); };
        std::erase_if(living, is_dead);
        for (uint32_t i = 0; i < births && living.size() < capacity; ++i, ++id)
            living.push_back({id, 2 * id, 3 * id, 4 * id});
        std::erase_if(living, is_dead);
    }
    return living;
}

class Compaction : public BackendTest {};
INSTANTIATE_TEST_SUITE_P(, Compaction, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

TEST_P(Compaction, survivors_stay_whole_and_in_the_order_of_birth) {
    constexpr uint32_t steps = 9;
    for (const auto& [capacity, count] :
         {std::pair{100U, 131U}, {700U, 37U}, {100U, 1400U}, {9000U, 3U}, {140'000U, 2U}}) {
        const uint32_t births = capacity * 3 / 7;
        const rp_pool_desc desc{sizeof desc, count, load_asset(*host, mortal_asset(capacity, births)), GetParam().kind};
        rp_instance_desc start{sizeof start};
        host->check(rp_pool_create(host->context(), &desc, &start.pool));
        std::vector<rp_instance> instances(count);
        // Neighbours differ in age, so that they differ in their deaths.
        for (uint32_t i = 0; i < count; ++i) {
            start.prewarm_seconds = (i % 3) / 60.0;
            host->check(rp_instance_create(host->context(), &start, &instances[i]));
        }
        advance(steps / 60.0);
        for (uint32_t i = 0; i < count; ++i) {
            const std::vector<Words> expected = plain_survivors(capacity, births, steps + i % 3);
            ASSERT_EQ(read_particles(*host, start.pool, instances[i], 0).count, expected.size())
                << capacity << " " << i;
            std::vector<Words> got(expected.size());
            host->check(
                rp_instance_read(host->context(), instances[i], 0, "0", got.data(), got.size() * sizeof got[0]));
            ASSERT_TRUE(got == expected) << capacity << " " << i;
        }
        host->check(rp_pool_destroy(host->context(), start.pool));
    }
}

}  // namespace
}  // namespace rparticle::test
