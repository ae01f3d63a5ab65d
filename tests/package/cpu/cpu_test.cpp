// Runs in the build folder, where effects/ holds assets and what the build machine's processor made of each.
#include <gtest/gtest.h>
#include <hwy/highway.h>
#include <rparticle/rparticle.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>

namespace {

namespace fs = std::filesystem;

using Position = std::array<float, 3>;
/// By the system's name, oldest first. Empty systems are left out.
using Positions = std::map<std::string, std::vector<Position>>;

constexpr uint32_t reference_seed = 7;
constexpr double reference_seconds = 1.5;

std::string bytes_of(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

Positions read_reference(const fs::path& path) {
    Positions positions;
    std::ifstream file(path);
    std::string line;
    std::getline(file, line);
    while (std::getline(file, line)) {
        std::istringstream row(line);
        std::array<std::string, 6> fields;
        for (std::string& field : fields) std::getline(row, field, ',');
        positions[fields[0]].push_back({std::stof(fields[3]), std::stof(fields[4]), std::stof(fields[5])});
    }
    return positions;
}

void run_on_threads(void* /*user*/, rp_job job, void* data, uint32_t count) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (uint32_t index = 0; index < count; ++index) threads.emplace_back(job, data, index);
}

class Scene {
public:
    explicit Scene(const fs::path& asset, uint32_t workers = 1) {
        rp_context_desc desc{.struct_size = sizeof desc, .workers = workers};
        if (workers > 1) desc.run_jobs = run_on_threads;
        EXPECT_EQ(rp_context_create(&desc, &context), RP_OK);
        const std::string bytes = bytes_of(asset);
        check(rp_asset_load(context, bytes.data(), bytes.size(), &asset_));
        const rp_pool_desc pool{.struct_size = sizeof pool, .max_instances = 3, .asset = asset_};
        check(rp_pool_create(context, &pool, &pool_));
    }
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene() { rp_context_destroy(context); }

    rp_instance start(uint32_t seed) {
        const rp_instance_desc desc{.struct_size = sizeof desc, .seed = seed, .pool = pool_};
        rp_instance instance{};
        check(rp_instance_create(context, &desc, &instance));
        return instance;
    }

    void play(double seconds, double hertz = 60) const {
        for (long frame = 0; frame < std::lround(seconds * hertz); ++frame) check(rp_advance(context, 1 / hertz));
    }

    [[nodiscard]] Positions positions(rp_instance instance) const {
        Positions all;
        rp_asset_info info{sizeof info};
        check(rp_asset_get_info(context, asset_, &info));
        for (uint32_t index = 0; index < info.system_count; ++index) {
            rp_system_info system{sizeof system};
            rp_population population{sizeof population};
            check(rp_asset_get_system(context, asset_, index, &system));
            check(rp_instance_get_population(context, instance, index, &population));
            if (population.living == 0) continue;
            std::vector<Position>& some = all[system.name];
            some.resize(population.living);
            check(rp_instance_read(context, instance, index, "position", some.data(), some.size() * sizeof(Position)));
        }
        return all;
    }

    rp_context* context = nullptr;

private:
    void check(rp_result result) const {
        if (result != RP_OK) throw std::runtime_error(rp_context_error(context));
    }

    rp_asset asset_{};
    rp_pool pool_{};
};

Positions played(const fs::path& asset, uint32_t workers = 1, double hertz = 60) {
    Scene scene(asset, workers);
    const rp_instance instance = scene.start(reference_seed);
    scene.play(reference_seconds, hertz);
    return scene.positions(instance);
}

/// Rounding differs between instruction sets, and now and then moves a hit or a death to the next step. So this is the
/// share of `wanted` that has a particle within a millimetre, at about its place in the order.
double share_matched(const std::vector<Position>& wanted, const std::vector<Position>& got) {
    constexpr size_t reach = 32;
    size_t matched = 0;
    for (size_t i = 0; i < wanted.size(); ++i) {
        for (size_t j = i - std::min(i, reach); j < std::min(got.size(), i + reach); ++j) {
            if (std::hypot(wanted[i][0] - got[j][0], wanted[i][1] - got[j][1], wanted[i][2] - got[j][2]) < 1e-3F) {
                ++matched;
                break;
            }
        }
    }
    return static_cast<double>(matched) / static_cast<double>(std::max(wanted.size(), got.size()));
}

/// Returns how many particles it compared.
size_t compare_with_reference(const fs::path& asset) {
    const Positions wanted = read_reference(asset.string() + ".csv");
    Positions got = played(asset);
    EXPECT_EQ(got.size(), wanted.size()) << asset;
    size_t particles = 0;
    for (const auto& [system, positions] : wanted) {
        EXPECT_GE(share_matched(positions, got[system]), 0.99) << asset << ", " << system;
        particles += positions.size();
    }
    return particles;
}

class Cpu : public testing::TestWithParam<int64_t> {
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(Cpu, a_thrown_ball_follows_its_parabola) {
    Scene scene("effects/thrown.rpfx");
    EXPECT_STREQ(rp_context_simd(scene.context), hwy::TargetName(GetParam()));
    const rp_instance instance = scene.start(0);
    scene.play(2);
    const std::vector<Position> balls = scene.positions(instance)["balls"];
    ASSERT_EQ(balls.size(), 3U);
    for (const Position& ball : balls) EXPECT_NEAR(ball[1], 10 * 2 - 8 * 2 * 2 / 2.0, 1e-3);
}

TEST_P(Cpu, a_shower_plays_as_on_the_build_machine) {
    EXPECT_GT(compare_with_reference("effects/shower.rpfx"), 1000U);
}

TEST_P(Cpu, every_effect_plays_as_on_the_build_machine) {
    size_t particles = 0;
    for (const fs::path& asset : fs::recursive_directory_iterator("effects")) {
        if (asset.extension() == ".rpfx") particles += compare_with_reference(asset);
    }
    EXPECT_GT(particles, 1000U);
}

TEST_P(Cpu, threads_and_the_frame_rate_change_no_bit) {
    const Positions plain = played("effects/shower.rpfx");
    EXPECT_EQ(plain.size(), 2U);
    EXPECT_EQ(played("effects/shower.rpfx", 4), plain);
    EXPECT_EQ(played("effects/shower.rpfx", 1, 144), plain);
}

TEST_P(Cpu, an_instance_plays_as_if_alone) {
    Scene scene("effects/shower.rpfx");
    const rp_instance other = scene.start(1);
    const rp_instance instance = scene.start(reference_seed);
    scene.play(reference_seconds);
    EXPECT_EQ(scene.positions(instance), played("effects/shower.rpfx"));
    EXPECT_NE(scene.positions(instance), scene.positions(other));
}

TEST_P(Cpu, damaged_assets_and_the_missing_back_end_are_refused) {
    const Scene scene("effects/thrown.rpfx");
    const std::string whole = bytes_of("effects/thrown.rpfx");
    rp_pool_desc desc{.struct_size = sizeof desc, .backend = RP_BACKEND_VULKAN};
    for (size_t at = 0; at < whole.size(); at += whole.size() / 16) {
        std::string flipped = whole;
        flipped[at] ^= 16;
        EXPECT_NE(rp_asset_load(scene.context, flipped.data(), flipped.size(), &desc.asset), RP_OK) << at;
        EXPECT_NE(rp_asset_load(scene.context, whole.data(), at, &desc.asset), RP_OK) << at;
    }
    ASSERT_EQ(rp_asset_load(scene.context, whole.data(), whole.size(), &desc.asset), RP_OK);
    rp_pool pool{};
    EXPECT_EQ(rp_pool_create(scene.context, &desc, &pool), RP_ERROR_STATE);
}

INSTANTIATE_TEST_SUITE_P(Simd, Cpu, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
