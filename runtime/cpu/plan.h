// Turns a stored vector program into steps for this processor: hoists uniform work, fuses, allocates registers.
#pragma once

#include <span>

#include "core/errors.h"
#include "core/memory.h"
#include "cpu/machine.h"

namespace rparticle::runtime {

class Plan {
public:
    /// `program` has passed check_program().
    rp_result build(std::span<const rpfx::Instruction> program, uint32_t local_words, uint32_t writes,
                    HandlerLookup find_handler, const Allocator& allocator, Errors& errors);

    /// Words of scratch memory that run() needs.
    [[nodiscard]] size_t scratch_words() const {
        return locals_offset_ + size_t{local_words_} * chunk_pages_ * rpfx::page_lanes;
    }

    /// Runs the work groups from `first` up to `end`.
    void run(const Buffers& buffers, uint32_t first, uint32_t end, uint32_t* scratch) const;

private:
    friend class Planner;

    /// The steps for a batch of groups, then those for each chunk.
    Array<Step> steps_;
    uint32_t batch_steps_ = 0;
    uint32_t chunk_steps_ = 0;
    uint32_t chunk_pages_ = 0;
    uint32_t locals_offset_ = 0;
    uint32_t local_words_ = 0;
};

}  // namespace rparticle::runtime
