// The machine that runs a planned vector program.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "rpfx/patterns.h"

namespace rparticle::runtime {

/// By binding, and then the picks.
using Buffers = std::array<std::span<uint32_t>, rpfx::binding_count + 1>;

/// Work that is the same for a whole group is done for this many groups at once, one in each lane.
inline constexpr uint32_t batch_groups = rpfx::page_lanes;
inline constexpr uint32_t max_chunk_pages = 8;

/// Where values are kept. A stream is a block of rows in a buffer, which steps read and write in place.
enum Area : uint8_t { Registers, Uniforms, Constants, FirstStream };
inline constexpr uint32_t max_streams = rpfx::paged_buffers.size();

/// Where each area starts, for one group.
using Page = std::array<uint32_t*, FirstStream + max_streams>;

struct Location {
    uint32_t area = Registers;
    uint32_t offset = 0;
};

struct Machine {
    /// The chunk.
    std::array<Page, max_chunk_pages> pages{};
    uint32_t page_count = 0;
    /// Lanes of each page whose results are used. Only slow operations bother to stop there.
    uint32_t lanes = 0;
    /// The dispatch's index of the batch's first group.
    uint32_t batch_start = 0;
    /// Local word w of the chunk's lane i is at w * page_count * page_lanes + i.
    uint32_t local_words = 0;
    uint32_t* locals = nullptr;
    const Buffers* buffers = nullptr;
    /// Then a sum needs no lock.
    bool is_alone = false;
};

/// What a page's indices are like, which the first access with them finds out for the rest. They are often all alike,
/// or rise by one from lane to lane but for one jump, as for a row's neighbours that go on in the next page.
struct IndexRuns {
    enum class Kind : uint8_t { Alike, Row, TwoRuns, Scattered };

    Kind kind;
    /// What lane 0 would have in the first run and in the second, and the lane that starts the second.
    uint32_t early;
    uint32_t late;
    uint32_t split;
};

struct Step;
/// Returns the step to run next.
using Handler = const Step* (*)(const Step* step, const Machine& machine);

struct Step {
    Handler run = nullptr;
    Location result;
    std::array<Location, 4> operands{};
    /// In steps. A gather or a scatter has in its place where in the page's registers its IndexRuns are.
    int32_t jump = 0;
    uint16_t buffer = 0;
    /// A bit for each operand that holds one value a group.
    uint16_t uniform = 0;
};

/// Stored instructions that are done as one, mostly `outer(inner(a, b), c)`. Only a product that is added to or
/// subtracted from rounds differently.
enum class Fusion : uint8_t {
    None,
    ProductPlus,
    ProductMinus,
    /// c - a * b
    MinusProduct,
    ProductTimes,
    DifferenceTimes,
    Clamp,
    ShiftXor,
    XorTimes,
    XorAnd,
    /// a * b ± c * d, where neither a nor c is uniform
    ProductsPlus,
    ProductsMinus,
    /// a * b + c ± d, where a is not
    SumPlus,
    SumMinus,
    /// A gather or a scatter, with a uniform offset to its index for its last operand. The first finds the IndexRuns.
    FirstAccess,
    NextAccess,
};

/// `uniform` is as in Step.
using HandlerLookup = Handler (*)(rpfx::Op op, Fusion fusion, uint32_t uniform);

struct SimdTarget {
    HandlerLookup find_handler = nullptr;
    /// Highway's number for it, and its name.
    int64_t id = 0;
    const char* name = "";
};

/// The best that this processor can run.
SimdTarget choose_simd_target();

}  // namespace rparticle::runtime
