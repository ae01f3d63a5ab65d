// What a preview's two threads do until they are stopped.
#pragma once

#include "live/exchange.h"

namespace rparticle {

void run_builds(const std::stop_token& stop, Exchange& exchange, std::vector<std::filesystem::path> fragment_folders);
void run_playing(const std::stop_token& stop, Exchange& exchange, const Gpu::Listener& on_validation_message);

}  // namespace rparticle
