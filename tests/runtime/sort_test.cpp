// The lists that the sorts of both back ends make, against plain twins.
#include <cstring>

#include "stage/views.h"
#include "support/playing.h"
#include "vulkan/vulkan_gpu.h"

namespace rparticle::test {
namespace {

/// A particle's instance, and its id.
using Name = std::pair<uint32_t, uint32_t>;
using Names = std::vector<Name>;

/// The living, by instance and then in the order of birth.
struct Cast {
    Names names;
    std::map<Name, Vector> positions;

    /// For a camera that looks along -Z.
    [[nodiscard]] bool is_further(const Name& a, const Name& b) const {
        return 5 - positions.at(a)[2] > 5 - positions.at(b)[2];
    }
    [[nodiscard]] Names sorted(Names some) const {
        std::ranges::stable_sort(some, [&](const Name& a, const Name& b) { return is_further(a, b); });
        return some;
    }
};

/// Batcher's odd-even merge sort, as passes of pairs to put in order.
std::vector<std::vector<std::pair<size_t, size_t>>> network(size_t count) {
    std::vector<std::vector<std::pair<size_t, size_t>>> passes;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t reach = run; reach > 0; reach /= 2) {
            auto& pass = passes.emplace_back();
            for (size_t low = reach % run; low + reach < count; ++low) {
                const bool starts_pair = (low - reach % run) / reach % 2 == 0;
                if (starts_pair && low / (2 * run) == (low + reach) / (2 * run)) pass.emplace_back(low, low + reach);
            }
        }
    }
    return passes;
}

class PlainIncrementalSort {
public:
    Names next_frame(const Cast& cast, uint32_t passes) {
        std::erase_if(order_, [&](const Name& name) { return !cast.positions.contains(name); });
        const std::set<Name> known(order_.begin(), order_.end());
        Names newborns = cast.names;
        std::erase_if(newborns, [&](const Name& name) { return known.contains(name); });
        const Names survivors = order_;
        size_t added = 0;
        for (const Name& newborn : cast.sorted(newborns))
            order_.insert(order_.begin() + static_cast<ptrdiff_t>(bisect(cast, survivors, newborn) + added++), newborn);
        const auto all = network(order_.size());
        for (uint32_t pass = 0; pass < passes; ++pass, ++turn_) {
            if (all.empty()) continue;
            for (const auto& [low, high] : all[turn_ % all.size()]) {
                if (cast.is_further(order_[high], order_[low])) std::swap(order_[low], order_[high]);
            }
        }
        return order_;
    }

private:
    static size_t bisect(const Cast& cast, const Names& names, const Name& newborn) {
        size_t low = 0;
        for (size_t high = names.size(); low < high;) {
            const size_t middle = (low + high) / 2;
            std::tie(low, high) =
                cast.is_further(newborn, names[middle]) ? std::pair(low, middle) : std::pair(middle + 1, high);
        }
        return low;
    }

    Names order_;
    size_t turn_ = 0;
};

class Sorting : public testing::TestWithParam<Backend> {
protected:
    void start(const std::string& text, uint32_t count = 1, const rp_transform& transform = {}) {
        const rp_pool_desc desc{sizeof desc, count, load_effect(*host, text), GetParam().kind};
        host->check(rp_pool_create(host->context(), &desc, &pool));
        instances.resize(count);
        for (uint32_t seed = 0; seed < count; ++seed) {
            const rp_instance_desc wanted{sizeof wanted, seed, pool, transform};
            host->check(rp_instance_create(host->context(), &wanted, &instances[seed]));
        }
    }

    Cast advance(double seconds) {
        host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), seconds)); });
        Cast cast;
        for (uint32_t nth = 0; nth < instances.size(); ++nth) {
            const Particles particles = read_particles(*host, pool, instances[nth], 0);
            for (size_t i = 0; i < particles.count; ++i)
                cast.positions[cast.names.emplace_back(nth, particles.ids[i])] = particles.positions[i];
        }
        return cast;
    }

    /// Prepares a frame, and reads the list of its last view. Items rise in the order of the cast.
    Names drawn_order(const Cast& cast, const std::vector<Camera>& cameras = {{{0, 0, 5}, {}}}) {
        std::vector<rp_vk_view> views(cameras.size());
        std::ranges::transform(cameras, views.begin(),
                               [](const Camera& camera) { return camera_view(camera, {}, {0, 0, 9, 9, 0, 1}); });
        std::vector<uint32_t> words(rpfx::order_header_words + cast.names.size());
        const HostBuffer download(gpu(), 4 * words.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        host->frame([&](VkCommandBuffer commands) {
            const auto count = static_cast<uint32_t>(views.size());
            host->check(rp_vk_prepare_draw(host->context(), views.data(), count));
            runtime::Pool* found = nullptr;
            host->check(runtime::find(host->context(), pool, found));
            const runtime::ViewLists& lists = static_cast<runtime::VulkanDrawing&>(*found->drawing).lists(count - 1);
            const VkBufferCopy region{lists.offset(0, 0), 0, 4 * words.size()};
            wait_for_all(commands);
            vkCmdCopyBuffer(commands, lists.buffer(), download.buffer, 1, &region);
            wait_for_all(commands);
        });
        std::memcpy(words.data(), download.bytes, 4 * words.size());
        EXPECT_EQ(words[rpfx::order_count], cast.names.size());
        const std::span items = std::span(words).subspan(rpfx::order_header_words);
        std::vector rising(items.begin(), items.end());
        std::ranges::sort(rising);
        Names order(items.size());
        std::ranges::transform(items, order.begin(), [&](uint32_t item) {
            return cast.names[std::ranges::lower_bound(rising, item) - rising.begin()];
        });
        return order;
    }

    static void wait_for_all(VkCommandBuffer commands) {
        const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                             nullptr, 0, nullptr);
    }

    std::unique_ptr<Host> host = GetParam().make_host(1, true);
    rp_pool pool{};
    std::vector<rp_instance> instances;
};

INSTANTIATE_TEST_SUITE_P(, Sorting, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

/// Particles are born and die all the time, and pass each other.
Sketch swarm(const std::string& render) {
    return {.emitter = "'type': 'sphere', 'radius': 2, 'rate': 900, 'spread': 180, 'speed': 2",
            .system = "'lifetime': {'min': 0.05, 'max': 0.6}, 'render': {" + render + "}"};
}

TEST_P(Sorting, any_number_are_sorted_and_none_is_lost) {
    for (const std::string sort : {"depth", "incremental"}) {
        // Some are behind the camera.
        start(Sketch{.emitter = "'type': 'box', 'size': 30, 'bursts': [{'count': {'param': 'count'}}]",
                     .system = "'render': {'sort': '" + sort + "'}",
                     .top = "'parameters': {'count': {'max': 70000}}"});
        for (const float count :
             {0, 1, 2, 3, 63, 64, 65, 255, 256, 257, 1023, 1024, 1025, 7327, 65535, 65536, 65537, 5}) {
            host->check(rp_instance_reset(host->context(), instances[0]));
            host->check(rp_instance_set_parameter(host->context(), instances[0], "count", &count, 1));
            const Cast cast = advance(0.05);
            ASSERT_EQ(cast.names.size(), count);
            ASSERT_EQ(drawn_order(cast), cast.sorted(cast.names)) << sort << " " << count;
        }
        host->check(rp_pool_destroy(host->context(), pool));
    }
}

TEST_P(Sorting, instances_are_sorted_together_and_ties_keep_the_order_of_birth) {
    start(swarm(""), 3);
    for (int frame = 0; frame < 6; ++frame) {
        const Cast cast = advance(0.25);
        ASSERT_EQ(drawn_order(cast), cast.sorted(cast.names));
    }
    start(Sketch{.emitter = "'type': 'points', 'points': [[0, 0, 1], [0, 0, 0], [1, 0, 1]], 'rate': 3000"}, 2);
    const Cast cast = advance(0.5);
    EXPECT_EQ(drawn_order(cast), cast.sorted(cast.names));
}

TEST_P(Sorting, local_particles_are_sorted_in_the_world_for_any_view) {
    Sketch sketch = swarm("");
    sketch.system += ", 'space': 'local'";
    start(sketch, 2, {{3, 1, -2}, {0.5F, -0.3F, 0.2F, 0.7F}, 2});
    const rp_transform elsewhere{{2, 2, -1}, {0, 1, 0, 1}, 0.5F};
    host->check(rp_instance_teleport(host->context(), instances[1], &elsewhere));
    const Cast cast = advance(0.5);
    const Names order = drawn_order(cast, {{{0, 0, 5}, {}}, {{-6, 2, -3}, {}}});
    const auto nearness = [&](const Name& name) {
        const auto [x, y, z] = cast.positions.at(name);
        return (-6 * x + 2 * y - 3 * z) / 7;
    };
    EXPECT_GT(order.size(), 500U);
    for (size_t i = 1; i < order.size(); ++i) ASSERT_GT(nearness(order[i]), nearness(order[i - 1]) - 1e-5) << i;
}

TEST_P(Sorting, the_incremental_sort_matches_its_twin_frame_by_frame) {
    start(swarm("'sort': 'incremental', 'sort_passes': 5"), 3);
    PlainIncrementalSort twin;
    int inexact = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const Cast cast = advance(frame % 7 == 3 ? 0.1 : 1.0 / 60);
        const Names order = drawn_order(cast);
        ASSERT_EQ(order, twin.next_frame(cast, 5)) << frame;
        inexact += order == cast.sorted(cast.names) ? 0 : 1;
    }
    EXPECT_GT(inexact, 30);
}

TEST_P(Sorting, newborns_are_in_order_in_their_first_frame) {
    start(
        Sketch{.emitter = "'type': 'sphere', 'rate': 2000",
               .system = "'lifetime': {'min': 0.1, 'max': 0.3}, 'render': {'sort': 'incremental', 'sort_passes': 1}"});
    for (int frame = 0; frame < 30; ++frame) {
        const Cast cast = advance(1.0 / 60);
        ASSERT_EQ(drawn_order(cast), cast.sorted(cast.names)) << frame;
    }
}

TEST_P(Sorting, after_a_cut_the_incremental_sort_only_improves_and_is_exact_within_two_rounds) {
    start(Sketch{.emitter = "'type': 'sphere', " + burst(500),
                 .system = "'render': {'sort': 'incremental', 'sort_passes': 5}"});
    const Cast cast = advance(0.1);
    const auto inversions = [&](const Names& order) {
        size_t count = 0;
        for (size_t late = 0; late < order.size(); ++late) {
            for (size_t early = 0; early < late; ++early) count += cast.is_further(order[late], order[early]) ? 1 : 0;
        }
        return count;
    };
    size_t last = inversions(drawn_order(cast, {{{5, 0, -1}, {}}}));
    EXPECT_GT(last, 50000U);
    // The network for 500 has 45 passes.
    for (int frame = 0; frame < 17; ++frame) {
        const size_t now = inversions(drawn_order(cast));
        EXPECT_LE(now, last);
        last = now;
    }
    EXPECT_EQ(last, 0U);
}

}  // namespace
}  // namespace rparticle::test
