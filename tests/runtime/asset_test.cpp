#include <cstring>
#include <functional>
#include <random>

#include "rpfx/container.h"
#include "support/playing.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

class Assets : public testing::Test {
protected:
    rp_result try_load(std::string_view bytes) {
        const rp_result result = rp_asset_load(host.context(), bytes.data(), bytes.size(), &loaded);
        return result == RP_OK ? rp_asset_destroy(host.context(), loaded) : result;
    }

    Host host{nullptr, 1};
    rp_asset loaded{};
};

TEST(Checksum, is_crc_32) {
    const std::array<uint8_t, 9> digits = {'1', '2', '3', '4', '5', '6', '7', '8', '9'};
    EXPECT_EQ(rpfx::checksum(digits), 0xCBF43926);
    const std::string_view fox = "The quick brown fox jumps over the lazy dog";
    EXPECT_EQ(rpfx::checksum({reinterpret_cast<const uint8_t*>(fox.data()), fox.size()}), 0x414FA339);
}

TEST_F(Assets, truncation_trailing_bytes_and_flipped_bits_are_refused) {
    const std::string file = write_asset(build(fountain()).asset);
    ASSERT_EQ(try_load(file), RP_OK);
    for (size_t size = 0; size < file.size(); ++size)
        ASSERT_EQ(try_load(std::string_view(file).substr(0, size)), RP_ERROR_DAMAGED_ASSET) << size;
    EXPECT_EQ(try_load(file + '\0'), RP_ERROR_DAMAGED_ASSET);
    for (size_t at = 0; at < file.size(); at += at < 64 ? 1 : 97) {
        std::string damaged = file;
        damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
        ASSERT_NE(try_load(damaged), RP_OK) << at;
    }
}

TEST_F(Assets, another_version_is_named) {
    std::string file = write_asset(build(fountain()).asset);
    file[4] = 9;
    EXPECT_EQ(try_load(file), RP_ERROR_ASSET_VERSION);
    EXPECT_THAT(rp_context_error(host.context()), HasSubstr("format version 9, and this runtime reads version 1"));
    rpfx::AssetT asset = build(fountain()).asset;
    asset.binding_version = 2;
    EXPECT_EQ(try_load(write_asset(asset)), RP_ERROR_ASSET_VERSION);
}

TEST_F(Assets, wrong_numbers_under_a_right_checksum_are_refused) {
    using Asset = rpfx::AssetT;
    const auto append = [](Asset& a, rpfx::Op op, uint32_t operand) {
        std::vector<uint32_t>& program = a.passes[1]->kernel->program;
        program.insert(program.end(), {static_cast<uint32_t>(op), operand, 0, 0});
    };
    const std::vector<std::function<void(Asset&)>> damages = {
        [](Asset& a) { a.step = 0; },
        [](Asset& a) { a.loop = true; },
        [](Asset& a) { a.systems[0]->capacity += 1; },
        [](Asset& a) { a.systems[0]->particle_words = 7; },
        [](Asset& a) { a.systems[0]->attributes[0]->components = 4; },
        [](Asset& a) { a.systems[0]->renderers[0]->textures = {0}; },
        [](Asset& a) { a.systems[0]->renderers[0]->pixel_spirv.clear(); },
        [](Asset& a) {
            a.textures.push_back(std::make_shared<rpfx::TextureT>(rpfx::TextureT{{}, 2, 2, std::vector<uint8_t>(16)}));
        },
        [](Asset& a) { a.parameters.push_back(std::make_shared<rpfx::ParameterT>()); },
        [](Asset& a) { a.passes[1]->system = 1; },
        [](Asset& a) { a.passes[1]->kernel = nullptr; },
        [](Asset& a) { a.passes[1]->writes |= bit(rpfx::Binding::Rings); },
        [](Asset& a) { a.passes[1]->writes = 0; },
        [](Asset& a) { a.passes[1]->kernel->program.pop_back(); },
        [](Asset& a) { a.passes[2]->shortcut = a.passes[2]->kernel; },
        [](Asset& a) { a.passes[1]->reach = a.passes[3]->reach; },
        [](Asset& a) { a.passes[3]->reach->kernel = nullptr; },
        [](Asset& a) { a.passes[3]->reach->kernel = a.passes[1]->kernel; },
        [](Asset& a) { a.passes[3]->reach->motion_word = static_cast<int32_t>(a.systems[0]->particle_words) - 2; },
        [](Asset& a) { a.passes[3]->reach->peak_word = -2; },
        [](Asset& a) { a.passes[2]->count_word = a.systems[0]->state_words; },
        [](Asset& a) { a.passes[2]->inbox = 0; },
        [](Asset& a) { a.passes[1]->raises = {0}; },
        [](Asset& a) {
            a.queues.push_back(std::make_shared<rpfx::QueueT>(rpfx::QueueT{{}, 0, 4, 10}));
            a.passes[1]->raises = {0};
        },
        [](Asset& a) { a.queues.push_back(std::make_shared<rpfx::QueueT>()); },
        [](Asset& a) { a.passes[1]->writes |= bit(rpfx::Binding::Inbox); },
        [](Asset& a) { a.anchors.push_back(std::make_shared<rpfx::AnchorT>()); },
        [](Asset& a) { a.prewarm_steps = ~0U; },
        [&](Asset& a) { append(a, static_cast<rpfx::Op>(200), 0); },
        [&](Asset& a) { append(a, rpfx::Op::Sqrt, 1'000'000); },
        [&](Asset& a) { append(a, rpfx::Op::Read, 0); },
        [&](Asset& a) { append(a, rpfx::Op::LoadLocal, 0); },
        [&](Asset& a) { append(a, rpfx::Op::If, 0); },
        [&](Asset& a) { append(a, rpfx::Op::EndLoop, 0); },
    };
    for (size_t i = 0; i < damages.size(); ++i) {
        Asset asset = build(fountain()).asset;
        damages[i](asset);
        EXPECT_EQ(try_load(write_asset(asset)), RP_ERROR_DAMAGED_ASSET) << i;
    }
}

/// Most useful under the sanitizers.
TEST_F(Assets, a_scrambled_program_that_loads_stays_inside_its_buffers) {
    std::mt19937 random(5);
    int played = 0;
    for (int round = 0; round < 300; ++round) {
        const rpfx::AssetT asset = build(fountain()).asset;
        for (int change = 0; change < 3; ++change) {
            std::vector<uint32_t>& program = asset.passes[random() % 3]->kernel->program;
            // The constants come first, and they make the addresses.
            const size_t instruction = random() % (change == 0 ? program.size() / 4 : 20);
            program[4 * instruction + 1] = random() >> random() % 32;
        }
        const std::string file = write_asset(asset);
        if (rp_asset_load(host.context(), file.data(), file.size(), &loaded) != RP_OK) continue;
        Player player(host, loaded, RP_BACKEND_CPU, 0);
        player.play(0.2);
        EXPECT_LE(player.particles(0).count, asset.systems[0]->capacity);
        ++played;
    }
    EXPECT_GT(played, 30);
}

}  // namespace
}  // namespace rparticle::test
