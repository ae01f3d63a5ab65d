#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "targets/source.h"

namespace rparticle {

/// All the loops of users' code share this many turns in one run of a shader. Then each ends at once.
inline constexpr uint32_t max_loop_turns = 8192;

/// Settles what GLSL leaves open in users' functions: it bounds their loops, clamps their indices, starts their
/// variables at zero, and defines % and pow() for negative numbers. It takes SPIR-V that is straight from glslang and
/// names its lines. Both back ends run the result, so they agree on what such code does.
std::vector<uint32_t> add_guards(std::span<const uint32_t> spirv, const Source& source);

}  // namespace rparticle
