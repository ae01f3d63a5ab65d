// The workload, and what every engine that runs it can be asked.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace rparticle::bench {

/// A point that emits upwards in a cone, at a random speed, under gravity and drag.
struct Fountain {
    static constexpr double step = 1.0 / 60;
    static constexpr float lifetime = 2;
    static constexpr float spread_degrees = 20;
    static constexpr float least_speed = 6;
    static constexpr float most_speed = 9;
    static constexpr float gravity = 9.81F;
    static constexpr float drag = 0.3F;

    uint32_t particles = 0;

    [[nodiscard]] double rate() const { return particles / double{lifetime}; }
};

struct Census {
    uint32_t living = 0;
    double mean_height = 0;
};

class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual size_t bytes_per_particle() const = 0;
    virtual void step() = 0;
    [[nodiscard]] virtual Census census() const = 0;
};

std::unique_ptr<Engine> make_rparticle(const Fountain& fountain);
std::unique_ptr<Engine> make_osg_particle(const Fountain& fountain);
std::unique_ptr<Engine> make_hand_loop(const Fountain& fountain);

}  // namespace rparticle::bench
