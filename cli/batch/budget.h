#pragma once

#include "commands.h"
#include "document/diagnostics.h"
#include "stage/host.h"

namespace rparticle::cli {

/// What an effect takes, as `inspect` shows it. Particles and memory are those of one instance.
struct Cost {
    uint64_t particles = 0;
    uint64_t asset_bytes = 0;
    uint64_t memory_bytes = 0;
};

/// Asks the runtime, and throws if that refuses the asset.
Cost cost_of(const Host& host, std::string_view asset);

void check_budget(const Cost& cost, const Budget& budget, const std::string& file, Diagnostics& diagnostics);

}  // namespace rparticle::cli
