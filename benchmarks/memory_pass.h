#pragma once

#include <cstdint>
#include <span>

namespace rparticle::bench {

/// Adds one to each word with the widest vectors, which costs what reading and writing them does. The words start and
/// end at a multiple of 64 bytes.
void increment_all(std::span<uint32_t> words);

}  // namespace rparticle::bench
