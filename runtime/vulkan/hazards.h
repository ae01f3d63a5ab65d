#pragma once

#include <cstdint>

namespace rparticle::runtime {

/// Tells from declared reads and writes when one command has to wait for earlier ones. Buffers are bits.
class Hazards {
public:
    /// Notes a command. True if a barrier must come before it.
    bool needs_barrier(uint32_t reads, uint32_t writes) {
        const bool conflict = ((reads | writes) & written_) != 0 || (writes & read_) != 0;
        if (conflict) read_ = written_ = 0;
        read_ |= reads;
        written_ |= writes;
        return conflict;
    }

private:
    uint32_t read_ = 0;
    uint32_t written_ = 0;
};

}  // namespace rparticle::runtime
