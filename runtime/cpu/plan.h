// A vector program, ready to run on this processor.
#pragma once

#include <span>

#include "core/errors.h"
#include "core/memory.h"
#include "cpu/machine.h"
#include "rpfx/native.h"

namespace rparticle::runtime {

namespace native = rpfx::native_1;

struct RunOptions {
    /// Is told of the groups that have been done, while they are still in the cache.
    decltype(native::Work::on_done) on_done = nullptr;
    void* user = nullptr;
    /// Lanes of the last group from here on repeat the one before. They must run in step with it, or not at all.
    uint32_t last_lanes = rpfx::page_lanes;
    /// No other thread has a share of the pass.
    bool is_alone = false;
};

class Plan {
public:
    /// `program` has passed check_program(), or is a form of one that has.
    rp_result build(std::span<const rpfx::Instruction> program, uint32_t local_words, HandlerLookup find_handler,
                    const Allocator& allocator, Errors& errors);

    [[nodiscard]] bool is_built() const { return chunk_pages_ > 0; }
    [[nodiscard]] bool is_native() const { return native_ != nullptr; }
    /// From now on, runs the kernel that was made from the same program, if it is among these.
    void adopt(const native::Kernels& kernels);

    /// Words of scratch memory that run() needs.
    [[nodiscard]] size_t scratch_words() const { return spare_block_at() + largest_block_; }

    /// Runs the work groups from `first` up to `end`.
    void run(const Buffers& buffers, uint32_t first, uint32_t end, uint32_t* scratch, RunOptions options = {}) const;

private:
    friend class Planner;

    struct Stream {
        uint32_t buffer = 0;
        /// Where among the uniforms each group's block starts.
        uint32_t start = 0;
        uint32_t block_words = 0;
    };

    [[nodiscard]] size_t locals_at() const { return uniform_words_ + size_t{register_words_} * chunk_pages_; }
    [[nodiscard]] size_t spare_block_at() const {
        return locals_at() + size_t{local_words_} * chunk_pages_ * rpfx::page_lanes;
    }
    void run_chunk(Machine& machine, uint32_t first_in_batch, uint32_t* scratch) const;

    /// The steps for a batch of groups, then those for each chunk.
    Array<Step> steps_;
    Array<uint32_t> constants_;
    uint32_t batch_steps_ = 0;
    uint32_t chunk_steps_ = 0;
    uint32_t chunk_pages_ = 0;
    /// For a batch, for a page and for a lane.
    uint32_t uniform_words_ = 0;
    uint32_t register_words_ = 0;
    uint32_t local_words_ = 0;
    std::array<Stream, max_streams> streams_{};
    uint32_t stream_count_ = 0;
    uint32_t largest_block_ = 0;
    /// The stream that reads the particles, or none.
    uint32_t fetched_stream_ = max_streams;
    uint64_t hash_ = 0;
    decltype(native::Kernel::run) native_ = nullptr;
};

}  // namespace rparticle::runtime
