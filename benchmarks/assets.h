// The effects that the build has compiled for the benchmark.
#pragma once

#include <string>

#include "stage/host.h"

namespace rparticle::bench {

std::string read_asset(const std::string& name);

/// Throws unless they serve all of the asset's programs.
void add_kernels(const Host& host, rp_asset asset);

}  // namespace rparticle::bench
