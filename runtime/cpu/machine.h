// The machine that runs a planned vector program.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "rpfx/instruction.h"

namespace rparticle::runtime {

using Buffers = std::array<std::span<uint32_t>, rpfx::binding_count>;

/// Work that is the same for a whole group is done for this many groups at once, one in each lane.
inline constexpr uint32_t batch_groups = rpfx::page_lanes;

struct Machine {
    uint32_t* registers = nullptr;
    /// Local word w of lane i is at w * pages * page_lanes + i.
    uint32_t* locals = nullptr;
    uint32_t local_words = 0;
    /// The dispatch's index of the batch's first group, and the batch's size.
    uint32_t batch_start = 0;
    uint32_t batch_size = 0;
    /// The chunk: where it starts in the batch, and how many groups it has.
    uint32_t chunk_start = 0;
    uint32_t pages = 0;
    /// Lanes of each page whose results are used. Only slow operations bother to stop there.
    uint32_t lanes = 0;
    Buffers buffers;
};

struct Step;
/// Returns the step to run next.
using Handler = const Step* (*)(const Step* step, const Machine& machine);

struct Step {
    Handler run = nullptr;
    /// Offsets into the registers; but a constant's bits, and a jump's length in steps, are in `literal`.
    uint32_t result = 0;
    std::array<uint32_t, 3> operands{};
    int32_t literal = 0;
    uint32_t buffer = 0;
};

/// Two stored instructions done as one. The product is of the first two operands.
enum class Fusion : uint8_t { None, ProductPlus, ProductMinus, MinusProduct };

/// `uniform` has a bit for each operand that holds one value a group.
using HandlerLookup = Handler (*)(rpfx::Op op, Fusion fusion, uint32_t uniform);

struct SimdTarget {
    HandlerLookup find_handler;
    const char* name;
};

/// The best that this processor can run.
SimdTarget choose_simd_target();

}  // namespace rparticle::runtime
