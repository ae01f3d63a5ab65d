// What `simulate` and `render` share.
#pragma once

#include "commands.h"
#include "stage/player.h"

namespace rparticle::cli {

struct PlayedSystem {
    rp_system_info info;
    Particles particles;
};

/// Null if the effect cannot be loaded, which has then been reported.
std::unique_ptr<Player> play_effect(const Host& host, const PlayOptions& options, bool keep_state);

/// In the asset's order. Warns of births that were dropped.
std::vector<PlayedSystem> read_systems(const Host& host, const Gpu* gpu, const Player& player,
                                       const PlayOptions& options);

}  // namespace rparticle::cli
