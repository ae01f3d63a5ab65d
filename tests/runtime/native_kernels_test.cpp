// Native kernels must give the very bits that the vector programs do.
#include <test_kernels.h>

#include <fstream>

#include "rpfx/native.h"
#include "support/playing.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

std::vector<std::string> asset_paths() {
    std::ifstream list(RPARTICLE_TEST_ASSET_LIST);
    std::vector<std::string> paths;
    for (std::string path; std::getline(list, path);) paths.push_back(path);
    return paths;
}

struct Count {
    uint32_t programs = 0;
    uint32_t native = 0;
};

Count count_kernels(const Host& host, rp_asset asset) {
    Count count;
    host.check(rp_asset_count_kernels(host.context(), asset, &count.programs, &count.native));
    return count;
}

void add_state(const Host& host, rp_asset asset, rp_instance instance, std::vector<uint32_t>& state) {
    for (uint32_t system = 0; system < host.info(asset).system_count; ++system) {
        rp_population population{sizeof population};
        host.check(rp_instance_get_population(host.context(), instance, system, &population));
        for (const rp_attribute_info& attribute : host.attributes(asset, system)) {
            std::vector<uint32_t> words(size_t{population.living} * attribute.components + 1);
            host.check(
                rp_instance_read(host.context(), instance, system, attribute.name, words.data(), 4 * words.size()));
            state.insert(state.end(), words.begin(), words.end());
        }
    }
    rp_bounds bounds{sizeof bounds};
    host.check(rp_instance_get_bounds(host.context(), instance, &bounds));
    for (size_t axis = 0; axis < 3; ++axis) {
        for (const double end : {bounds.lowest[axis], bounds.highest[axis]})
            state.push_back(std::bit_cast<uint32_t>(static_cast<float>(end)));
    }
}

/// All that three instances store, and their bounds, now and then over two seconds.
std::vector<uint32_t> history_of(const Host& host, rp_asset asset) {
    const rp_pool_desc storage{sizeof storage, 3, asset, RP_BACKEND_CPU};
    rp_pool pool{};
    host.check(rp_pool_create(host.context(), &storage, &pool));
    std::array<rp_instance, 3> instances{};
    for (uint32_t i = 0; i < instances.size(); ++i) {
        const rp_instance_desc start{sizeof start, i, pool, {{2.0 * i, 0, 0}, {0, 0, 0.1F * static_cast<float>(i), 1}}};
        host.check(rp_instance_create(host.context(), &start, &instances[i]));
    }
    std::vector<uint32_t> state;
    for (int look = 0; look < 8; ++look) {
        host.check(rp_advance(host.context(), 0.25));
        for (const rp_instance instance : instances) add_state(host, asset, instance, state);
    }
    return state;
}

TEST(NativeKernels, give_the_same_bits_as_the_vector_programs_on_every_instruction_set) {
    int native_runs = 0;
    for (const std::string& path : asset_paths()) {
        for (const Backend& backend : cpu_backends()) {
            SCOPED_TRACE(path + " with " + backend.name());
            const std::unique_ptr<Host> host = backend.make_host();
            const rp_asset asset = host->load(load(path));
            const std::vector<uint32_t> interpreted = history_of(*host, asset);
            EXPECT_GT(interpreted.size(), 300U);
            EXPECT_EQ(count_kernels(*host, asset).native, 0U);

            host->check(test_kernels_add(host->context()));
            const Count count = count_kernels(*host, asset);
            EXPECT_THAT(count.native, testing::AnyOf(0U, count.programs));
            native_runs += count.native > 0 ? 1 : 0;
            EXPECT_TRUE(history_of(*host, asset) == interpreted);
        }
    }
    EXPECT_GT(native_runs, 0);
}

TEST(NativeKernels, serve_assets_loaded_later_and_only_the_programs_that_have_not_changed) {
    const std::filesystem::path source = project_file("tests/runtime/effects/medley.rparticle");
    save("medley.glsl", load(source.parent_path() / "medley.glsl"));
    const std::string changed =
        write_asset(build(replaced(load(source), "\"restitution\": 0.6", "\"restitution\": 0.3")).asset);

    const Host plain(nullptr, 1);
    const Host host(nullptr, 1);
    for (int again = 0; again < 3; ++again) host.check(test_kernels_add(host.context()));
    const rp_asset asset = host.load(changed);
    const Count count = count_kernels(host, asset);
    EXPECT_GT(count.native, 0U);
    EXPECT_LT(count.native, count.programs);
    EXPECT_TRUE(history_of(host, asset) == history_of(plain, plain.load(changed)));
}

TEST(NativeKernels, of_another_version_are_passed_over_unread) {
    const Host host(nullptr, 1);
    const rpfx::native_1::Library later{rpfx::native_1::version + 1, nullptr};
    EXPECT_EQ(rp_context_add_kernels(host.context(), reinterpret_cast<const rp_kernels*>(&later)), RP_OK);
    EXPECT_EQ(rp_context_add_kernels(host.context(), nullptr), RP_ERROR_ARGUMENT);
}

}  // namespace
}  // namespace rparticle::test
