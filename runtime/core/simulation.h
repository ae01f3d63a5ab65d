#pragma once

#include <rparticle/rparticle.h>

#include <bit>
#include <optional>

#include "core/cameras.h"
#include "rpfx/binding.h"
#include "rpfx/script.h"

namespace rparticle::runtime {

/// One system's storage, in host memory.
struct ParticleView {
    const rpfx::Ring* rings;
    const uint32_t* words;
    /// The whole pool's.
    const uint32_t* inbox = nullptr;
};

struct Tally {
    uint64_t living = 0;
    uint64_t born = 0;
    uint64_t dropped = 0;
};

inline Tally tally_of(const rpfx::Ring& ring, uint32_t epoch) {
    return ring.epoch == epoch ? Tally{ring.count, ring.born, ring.dropped} : Tally{};
}

struct Bounds {
    Box box;
    /// What the box is measured from.
    Place origin{};
};

/// Takes `by` from each of `count` positions in the particles or the inbox, which lie in runs of a page's length.
struct Shift {
    std::array<float, 3> by{};
    rpfx::Binding buffer{};
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t page_stride = 0;
    uint32_t lane_stride = 0;
    uint32_t axis_stride = 0;
};

inline uint32_t shifted_word(uint32_t bits, float by) {
    return std::bit_cast<uint32_t>(std::bit_cast<float>(bits) - by);
}

class GameEvents;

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

    /// Fails if it cannot step or write now.
    [[nodiscard]] virtual rp_result check_can_work(Errors& /*errors*/) const { return RP_OK; }
    /// These two enclose the steps of an advance.
    virtual void begin_steps() {}
    virtual void end_steps() {}
    /// Takes one step for the instances that are flagged as stepping. Their instance passes have run.
    virtual void step() = 0;
    virtual void shift(uint32_t system, const Shift& shift) = 0;
    /// To the particles, the rings or the inbox.
    virtual void write(uint32_t system, rpfx::Binding buffer, size_t word, std::span<const uint8_t> bytes) = 0;
    /// These two do what the GPU does by itself in each frame. The second goes by the drawn records.
    virtual void hand_over_events(GameEvents& /*events*/) {}
    virtual void measure() {}
    /// Empties a queue that is for the script. Only the CPU can.
    virtual rpfx::HeardEvents take_heard(uint32_t /*queue*/, uint32_t /*slot*/) { return {}; }

    /// The latest that is known, and how many steps the instance had taken then.
    [[nodiscard]] virtual Tally tally(uint32_t system, uint32_t slot) const = 0;
    [[nodiscard]] virtual uint64_t tallied_after(uint32_t slot) const = 0;
    [[nodiscard]] virtual Bounds bounds(uint32_t slot) const = 0;
    [[nodiscard]] virtual double gpu_seconds() const { return 0; }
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
