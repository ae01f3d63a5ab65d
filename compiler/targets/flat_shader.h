#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rparticle {

/// A pixel shader with the inputs of the given one, which does nothing but write `level` to every channel. Throws
/// unless the given one has a single function and a colour for its result, as the compiler's have.
std::vector<uint32_t> flatten_pixel_shader(std::span<const uint32_t> spirv, float level);

}  // namespace rparticle
