// The files that `simulate` writes. Both list the systems in the order given, and each one's particles oldest first.
#pragma once

#include <span>

#include "playing.h"

namespace rparticle::cli {

std::string csv_table(std::span<const PlayedSystem> systems);

/// A binary point cloud. It has the columns that every system with particles stores.
std::string ply_table(std::span<const PlayedSystem> systems);

}  // namespace rparticle::cli
