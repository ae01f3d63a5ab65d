#pragma once

#include <array>
#include <optional>

#include "stage/host.h"

namespace rparticle {

/// A system's living particles, oldest first. What it does not store is empty.
struct Particles {
    uint32_t count = 0;
    uint32_t dropped = 0;
    std::vector<uint32_t> ids;
    std::vector<float> ages;
    std::vector<std::array<float, 3>> positions;
    std::vector<std::array<float, 3>> velocities;
};

Particles read_particles(const Host& host, rp_pool pool, rp_instance instance, uint32_t system);

struct Playback {
    /// The effect travels from the origin at this velocity.
    std::array<double, 3> velocity{};
    /// Time reaches the runtime in frames of this length; by default, a step.
    std::optional<double> frame_seconds;
    /// Is told now and then how long the instance has played.
    std::function<void(double seconds)> on_progress;
};

/// One instance of an asset, in a pool of its own.
class Player {
public:
    Player(const Host& host, rp_asset asset, rp_backend backend, uint32_t seed);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    /// Goes on for the whole number of steps nearest to `seconds`.
    void play(double seconds, const Playback& playback = {});
    /// Goes on for exactly that long. What is left of a step is kept for the next call.
    void advance(double seconds, const Playback& playback = {});
    [[nodiscard]] Particles particles(uint32_t system) const { return read_particles(host_, pool, instance, system); }

    rp_asset asset;
    rp_pool pool{};
    rp_instance instance{};

private:
    const Host& host_;
    double elapsed_ = 0;
};

}  // namespace rparticle
