#include "support/playing.h"

#include <hwy/targets.h>

#include <cmath>

#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

std::unique_ptr<Gpu>& opened_gpu() {
    static std::unique_ptr<Gpu> device;
    return device;
}

/// Closes the device while a failure still counts, since that is when leaked objects are reported.
class GpuEnvironment final : public testing::Environment {
public:
    void TearDown() override { opened_gpu().reset(); }
};

[[maybe_unused]] const testing::Environment* const environment = testing::AddGlobalTestEnvironment(new GpuEnvironment);

}  // namespace

const Gpu& gpu() {
    if (!opened_gpu())
        opened_gpu() = std::make_unique<Gpu>([](const std::string& message) { ADD_FAILURE() << message; });
    return *opened_gpu();
}

std::string Backend::name() const {
    if (kind == RP_BACKEND_VULKAN) return "Vulkan";
    return simd == 0 ? "Cpu" : hwy::TargetName(simd);
}

std::unique_ptr<Host> Backend::make_host(uint32_t threads, bool draws) const {
    hwy::SetSupportedTargetsForTest(simd);
    auto host = std::make_unique<Host>(kind == RP_BACKEND_VULKAN || draws ? &gpu() : nullptr, threads);
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_TRUE(simd == 0 || rp_context_simd(host->context()) == name());
    return host;
}

std::vector<Backend> cpu_backends() {
    std::vector<Backend> backends;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) backends.push_back({RP_BACKEND_CPU, target});
    return backends;
}

std::vector<Backend> all_backends() {
    std::vector<Backend> backends = cpu_backends();
    backends.push_back(vulkan);
    return backends;
}

rp_asset load_effect(const Host& host, const std::string& text, bool preview) {
    return load_asset(host, build(text, {.preview = preview, .keep_state = true}).asset);
}

rp_asset load_asset(const Host& host, const rpfx::AssetT& asset) {
    return host.load(write_asset(asset));
}

double distance(const Vector& a, const Vector& b) {
    return std::hypot(double{a[0]} - b[0], double{a[1]} - b[1], double{a[2]} - b[2]);
}

bool identical(const Particles& a, const Particles& b) {
    return a.count > 0 && a.ids == b.ids && a.ages == b.ages && a.positions == b.positions &&
           a.velocities == b.velocities;
}

std::unique_ptr<Player> BackendTest::start(const std::string& text, uint32_t seed, bool preview) const {
    return std::make_unique<Player>(*host, load_effect(*host, text, preview), GetParam().kind, seed);
}

Particles BackendTest::play(const std::string& text, double seconds, const Playback& playback, uint32_t seed) const {
    const std::unique_ptr<Player> player = start(text, seed);
    player->play(seconds, playback);
    return player->particles(0);
}

Particles BackendTest::play_children(const std::string& text, double seconds, const Playback& playback) const {
    const std::unique_ptr<Player> player = start(text);
    player->play(seconds, playback);
    return player->particles(1);
}

std::vector<float> BackendTest::read(const Player& player, uint32_t system, const char* attribute,
                                     size_t components) const {
    std::vector<float> values(player.particles(system).count * components);
    host->check(rp_instance_read(host->context(), player.instance, system, attribute, values.data(),
                                 values.size() * sizeof(float)));
    return values;
}

void BackendTest::set(rp_instance instance, const char* parameter, const std::vector<float>& values) const {
    host->check(rp_instance_set_parameter(host->context(), instance, parameter, values.data(),
                                          static_cast<uint32_t>(values.size())));
}

void BackendTest::advance(double seconds) const {
    host->frame([&](VkCommandBuffer) { host->check(rp_advance(host->context(), seconds)); });
}

}  // namespace rparticle::test
