#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rparticle {

/// glslang copies every argument into a call, and out again. This hands over the variable itself wherever that does the
/// same. Hooks pass large structs down many levels, so without it most of the optimiser's time goes on those copies.
std::vector<uint32_t> remove_call_copies(std::span<const uint32_t> spirv);

}  // namespace rparticle
