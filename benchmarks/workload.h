// What the engines are asked to simulate. The files in effects/ say the same to rparticle.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace rparticle::bench {

using Vector = std::array<float, 3>;

/// A point that emits upwards in a cone, at a random speed, under gravity and drag.
struct Fountain {
    static constexpr double step = 1.0 / 60;
    static constexpr float lifetime = 2;
    static constexpr float spread_degrees = 20;
    static constexpr float least_speed = 6;
    static constexpr float most_speed = 9;
    static constexpr float gravity = 9.81F;
    static constexpr float drag = 0.3F;
    static constexpr float first_size = 0.05F;
    static constexpr float last_size = 0.2F;
};

/// The fountain, with a vortex round its axis and a floor at its foot.
struct Storm {
    static constexpr float vortex = 4;
    static constexpr float restitution = 0.5F;
    static constexpr float friction = 0.2F;
};

struct Workload {
    /// A crowd is many small fountains, each with its own place, heading and drag.
    enum class Kind : uint8_t { Fountain, Storm, Crowd };

    Kind kind = Kind::Fountain;
    /// Of each instance.
    uint32_t particles = 0;
    uint32_t instances = 1;

    [[nodiscard]] double rate() const { return particles / double{Fountain::lifetime}; }
    [[nodiscard]] double total() const { return static_cast<double>(particles) * instances; }
    [[nodiscard]] bool is_storm() const { return kind == Kind::Storm; }

    [[nodiscard]] float drag_of(uint32_t instance) const {
        return kind == Kind::Crowd ? 0.1F + 0.9F * static_cast<float>(instance) / instances : Fountain::drag;
    }
    [[nodiscard]] static Vector place_of(uint32_t instance) {
        const uint32_t row = instance / 32;
        return {5.0F * (instance % 32), 0.5F * (instance % 7), 5.0F * row};
    }

    /// Such as "storm" and "100k".
    [[nodiscard]] std::string name() const {
        return std::array{"fountain", "storm", "crowd"}[static_cast<size_t>(kind)];
    }
    [[nodiscard]] std::string size() const {
        if (particles % 1'000'000 == 0) return std::to_string(particles / 1'000'000) + "M";
        return particles % 1000 == 0 ? std::to_string(particles / 1000) + "k" : std::to_string(particles);
    }
};

}  // namespace rparticle::bench
