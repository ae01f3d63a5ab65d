// What the CPU notes of an instance's particles while they pass through its cache. Its bounds follow from this alone.
#pragma once

#include <array>
#include <cstdint>

namespace rpfx {

struct Ranges {
    /// Of the three words of the position, and then of the motion.
    std::array<float, 6> lowest;
    std::array<float, 6> highest;
    /// The greatest value of the peak word, as an unsigned number.
    uint32_t peak;
    /// What a reach kernel writes: no particle is drawn further than this from its stored position.
    float reach;
    /// These two are the runtime's own.
    uint32_t stamp;
    uint32_t lock;
};

}  // namespace rpfx
