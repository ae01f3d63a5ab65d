#pragma once

#include <rparticle/rparticle.h>

#include <optional>

#include "rpfx/binding.h"

namespace rparticle::runtime {

/// One system's storage, in host memory.
struct ParticleView {
    const rpfx::Ring* rings;
    const uint32_t* words;
};

/// A particle that is a light, in its system's space.
struct LightWords {
    std::array<float, 3> position;
    std::array<float, 3> color;
    float range;
};

/// A back end's share of a pool: the particles, and every pass that touches them.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    virtual ~Simulation() = default;

    [[nodiscard]] virtual bool can_step() const = 0;
    /// Takes one step for the instances that are flagged as stepping. Their instance passes have run.
    virtual void step() = 0;
    /// A ring whose epoch is not its instance's counts as empty.
    [[nodiscard]] virtual std::optional<ParticleView> view(uint32_t system) const = 0;
    /// The nth youngest of an instance's particles, for one of a system's lists of lights.
    [[nodiscard]] virtual std::optional<LightWords> light(uint32_t system, uint32_t list, uint32_t slot,
                                                          uint32_t nth) const = 0;
};

/// What a renderer keeps for a pool.
class Drawing {
public:
    Drawing() = default;
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;
    virtual ~Drawing() = default;
};

}  // namespace rparticle::runtime
