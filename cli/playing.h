// What `simulate` and `render` share.
#pragma once

#include <map>

#include "effect_files.h"
#include "stage/player.h"

namespace rparticle::cli {

/// One playing of an effect from its start, as the options ask.
class Take {
public:
    Take(const Host& host, rp_asset asset, const PlayOptions& options);

    /// Plays on until exactly that time, and on the way sends the messages and stops the effect, as was asked.
    void play_until(double seconds);

    Player player;
    Playback playback;

private:
    void advance_to(double seconds);

    const Host& host_;
    double step_;
    double now_ = 0;
    /// What is still to come, by time. Without a message, the effect is stopped.
    std::multimap<double, std::optional<std::string>> orders_;
};

/// The time of the step that is nearest to `seconds`.
double nearest_step(const Host& host, rp_asset asset, double seconds);

/// Empty if the effect cannot be loaded, which has then been reported.
std::optional<LoadedEffect> load_to_play(const Host& host, const PlayOptions& options, const BuildOptions& building,
                                         const std::vector<std::string>& outputs);

struct PlayedSystem {
    rp_system_info info;
    Particles particles;
};

/// The effect's own, in the asset's order.
std::vector<PlayedSystem> read_systems(const Host& host, const LoadedEffect& effect, const Player& player);

/// Warns of births that were dropped and of loops in the script, and with --verbose says what ran where.
void report_playing(const Host& host, const Gpu* gpu, const Player& player, const std::vector<PlayedSystem>& systems,
                    const PlayOptions& options, double seconds);

}  // namespace rparticle::cli
