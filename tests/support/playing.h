// Playing effects in tests, on every SIMD target that this processor runs and on Vulkan.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "stage/player.h"
#include "support/effects.h"

namespace rparticle::test {

/// With validation on. Any message fails the test that causes it.
const Gpu& gpu();

struct Backend {
    rp_backend kind = RP_BACKEND_CPU;
    /// A Highway target, or 0 for the best.
    int64_t simd = 0;

    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::unique_ptr<Host> make_host(uint32_t threads = 1, bool draws = false) const;
};

inline const Backend best_cpu;
inline const Backend vulkan{RP_BACKEND_VULKAN};

std::vector<Backend> cpu_backends();
std::vector<Backend> all_backends();

using Vector = std::array<float, 3>;

/// Stores ids, ages and velocities.
rp_asset load_effect(const Host& host, const std::string& text, bool preview = false);
rp_asset load_asset(const Host& host, const rpfx::AssetT& asset);

double distance(const Vector& a, const Vector& b);
bool identical(const Particles& a, const Particles& b);

MATCHER_P4(IsNear, x, y, z, within, "") {  // NOLINT
    return distance(arg, Vector{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}) <= within;
}

template <class Items, class Measure>
double mean(const Items& items, Measure measure) {
    double sum = 0;
    for (const auto& item : items) sum += measure(item);
    return sum / static_cast<double>(items.size());
}

/// A fixture for tests that hold on every back end. Instantiate a subclass with ON_EVERY_BACKEND.
class BackendTest : public testing::TestWithParam<Backend> {
protected:
    [[nodiscard]] std::unique_ptr<Player> start(const std::string& text, uint32_t seed = 0, bool preview = false) const;
    [[nodiscard]] Particles play(const std::string& text, double seconds, const Playback& playback = {},
                                 uint32_t seed = 0) const;
    void set(rp_instance instance, const char* parameter, const std::vector<float>& values) const;
    void advance(double seconds) const;
    /// Those of the second system.
    [[nodiscard]] Particles play_children(const std::string& text, double seconds, const Playback& playback = {}) const;
    /// A stored attribute of floats, component after component.
    [[nodiscard]] std::vector<float> read(const Player& player, uint32_t system, const char* attribute,
                                          size_t components) const;

    std::unique_ptr<Host> host = GetParam().make_host();
};

inline void PrintTo(const Backend& backend, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << backend.name();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name.
#define ON_EVERY_BACKEND(Suite)          \
    class Suite : public BackendTest {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(all_backends()), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace rparticle::test
