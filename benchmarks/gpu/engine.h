#pragma once

#include <rparticle/rparticle_vulkan.h>

#include <array>
#include <vector>

namespace rparticle::bench {

inline constexpr double step_seconds = 1.0 / 60;
inline constexpr double lifetime = 2;
/// Until as many die as are born.
inline constexpr int warm_up_steps = 125;

struct Census {
    /// Of all that live.
    std::vector<std::array<float, 3>> positions;
    /// What the engine measured round them.
    rp_bounds bounds{};
};

class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// Takes one step, measures the bounds, and waits for the device. The times may be those of the frame before.
    virtual rp_vk_timings frame() = 0;
    [[nodiscard]] virtual Census census() = 0;
};

}  // namespace rparticle::bench
