#pragma once

#include <cstdint>
#include <span>

namespace rparticle::runtime {

/// Sorts by the upper 32 bits, and keeps equal keys in order. `spare` has as much room. Returns whichever of the two
/// holds the result.
std::span<uint64_t> radix_sort(std::span<uint64_t> entries, uint64_t* spare);

}  // namespace rparticle::runtime
