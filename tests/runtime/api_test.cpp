#include <rparticle/rparticle_vulkan.h>

#include <cmath>
#include <cstdlib>

#include "support/playing.h"
#include "targets/asset_writer.h"

extern "C" rp_result play_from_c(const rp_context_desc* desc, const void* bytes, size_t size, void (*when_steady)(),
                                 uint32_t* living);

namespace rparticle::test {
namespace {

using testing::HasSubstr;

/// Fails once it has made `budget` allocations.
struct Heap {
    static inline int budget = 0;
    static inline int outstanding = 0;

    static rp_result play(const std::string& file, void (*when_steady)(), uint32_t& living) {
        rp_context_desc desc{sizeof desc};
        desc.allocate = [](void*, size_t size, size_t alignment) -> void* {
            if (budget-- <= 0) return nullptr;
            ++outstanding;
            return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
        };
        desc.release = [](void*, void* memory) {
            --outstanding;
            std::free(memory);
        };
        return play_from_c(&desc, file.data(), file.size(), when_steady, &living);
    }
};

TEST(Memory, playing_from_c_allocates_nothing_once_the_pool_is_made) {
    uint32_t living = 0;
    Heap::budget = 1000;
    EXPECT_EQ(Heap::play(write_asset(build(fountain()).asset), [] { Heap::budget = 0; }, living), RP_OK);
    EXPECT_EQ(Heap::budget, 0);
    EXPECT_EQ(Heap::outstanding, 0);
    EXPECT_NEAR(living, 700, 40);
}

TEST(Memory, each_allocation_can_fail_without_a_leak) {
    const std::string file = write_asset(build(fountain()).asset);
    int allowed = 0;
    for (rp_result result = RP_ERROR_OUT_OF_MEMORY; result != RP_OK; ++allowed) {
        uint32_t living = 0;
        Heap::budget = allowed;
        result = Heap::play(file, [] {}, living);
        ASSERT_THAT(result, testing::AnyOf(RP_OK, RP_ERROR_OUT_OF_MEMORY));
        ASSERT_EQ(Heap::outstanding, 0);
    }
    EXPECT_GT(allowed, 10);
}

class Api : public testing::Test {
protected:
    Host host{nullptr, 1};
    rp_context* context = host.context();
    Player player{host,
                  load_effect(host, Sketch{.emitter = burst(3), .top = "'parameters': {'p': {'type': 'position'}}"}),
                  RP_BACKEND_CPU, 0};
};

TEST_F(Api, stale_handles_are_caught_even_when_their_slot_is_reused) {
    const rp_instance_desc desc{sizeof desc, 0, player.pool};
    rp_instance next{};
    EXPECT_EQ(rp_instance_create(context, &desc, &next), RP_ERROR_LIMIT);
    ASSERT_EQ(rp_instance_destroy(context, player.instance), RP_OK);
    ASSERT_EQ(rp_instance_create(context, &desc, &next), RP_OK);
    EXPECT_EQ(rp_instance_stop(context, player.instance), RP_ERROR_STALE_HANDLE);
    EXPECT_EQ(rp_instance_stop(context, {}), RP_ERROR_STALE_HANDLE);

    EXPECT_EQ(rp_asset_destroy(context, player.asset), RP_ERROR_STATE);
    ASSERT_EQ(rp_pool_destroy(context, player.pool), RP_OK);
    const Player successor(host, player.asset, RP_BACKEND_CPU, 0);
    EXPECT_EQ(rp_pool_destroy(context, player.pool), RP_ERROR_STALE_HANDLE);
    EXPECT_EQ(rp_instance_stop(context, next), RP_ERROR_STALE_HANDLE);
}

TEST_F(Api, bad_arguments_are_named_and_harm_nothing) {
    const std::array<float, 3> values = {1, NAN, 3};
    const rp_transform nowhere{{0, INFINITY, 0}};
    rp_population unsized{};
    EXPECT_EQ(rp_advance(nullptr, 1), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_advance(context, NAN), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_advance(context, -1), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_advance(context, 1e30), RP_ERROR_LIMIT);
    EXPECT_EQ(rp_instance_move(context, player.instance, &nowhere), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_move(context, player.instance, nullptr), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_get_population(context, player.instance, 0, &unsized), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_set_parameter(context, player.instance, "q", values.data(), 3), RP_ERROR_NOT_FOUND);
    EXPECT_EQ(rp_instance_set_parameter(context, player.instance, "p", values.data(), 3), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_set_parameter(context, player.instance, "p", values.data(), 1), RP_ERROR_ARGUMENT);
    EXPECT_THAT(rp_context_error(context), HasSubstr("'p' takes 3 numbers, not 1"));

    player.play(0.1);
    std::array<float, 8> too_small{};
    EXPECT_EQ(rp_instance_read(context, player.instance, 0, "position", too_small.data(), sizeof too_small),
              RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_instance_read(context, player.instance, 1, "age", too_small.data(), sizeof too_small),
              RP_ERROR_ARGUMENT);
    EXPECT_THAT(player.particles(0).positions, testing::ElementsAre(Vector{}, Vector{}, Vector{}));
}

TEST_F(Api, a_shorter_struct_is_not_overrun) {
    player.play(0.1);
    rp_population population{offsetof(rp_population, born), 77, 77, 77};
    ASSERT_EQ(rp_instance_get_population(context, player.instance, 0, &population), RP_OK);
    EXPECT_EQ(population.living, 3U);
    EXPECT_EQ(population.born, 77U);
}

TEST_F(Api, vulkan_calls_out_of_order_are_refused) {
    const rp_pool_desc desc{sizeof desc, 1, player.asset, RP_BACKEND_VULKAN};
    rp_pool pool{};
    EXPECT_EQ(rp_pool_create(context, &desc, &pool), RP_ERROR_STATE);
    EXPECT_EQ(rp_vk_prepare_draw(context, nullptr, 0), RP_ERROR_STATE);

    const std::unique_ptr<Host> attached = vulkan.make_host();
    const Player on_gpu(*attached, load_effect(*attached, fountain()), RP_BACKEND_VULKAN, 0);
    EXPECT_EQ(rp_advance(attached->context(), 1), RP_ERROR_STATE);
    EXPECT_EQ(rp_vk_end_frame(attached->context()), RP_ERROR_STATE);
    EXPECT_EQ(rp_instance_read(attached->context(), on_gpu.instance, 0, "age", nullptr, 0), RP_ERROR_STATE);
}

TEST_F(Api, a_pool_that_is_too_large_is_refused_before_it_is_allocated) {
    const rp_pool_desc desc{sizeof desc, 100, load_effect(host, Sketch{.system = "'capacity': 16000000"})};
    rp_pool pool{};
    EXPECT_EQ(rp_pool_create(context, &desc, &pool), RP_ERROR_LIMIT);
}

}  // namespace
}  // namespace rparticle::test
