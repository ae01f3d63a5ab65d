#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rparticle {

/// Makes loops carry scalars in place of vectors. Mesa 22's lavapipe otherwise goes on changing a component of a
/// carried vector in lanes that have left the loop. GPUs split vectors themselves, so it costs them nothing.
std::vector<uint32_t> split_loop_vectors(std::span<const uint32_t> spirv);

}  // namespace rparticle
