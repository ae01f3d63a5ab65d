#pragma once

#include <span>
#include <string>
#include <vector>

#include "rpfx/instruction.h"

namespace rparticle {

struct VectorProgram {
    std::vector<rpfx::Instruction> instructions;
    uint32_t local_words = 0;

    /// The bindings that instructions of a role use, one bit each.
    [[nodiscard]] uint32_t buffers(rpfx::OpRole role) const { return buffers_of(instructions, role); }
};

/// Follows values back to what they are computed from, through variables, local words and loops.
class Dependencies {
public:
    explicit Dependencies(const VectorProgram& program);

    /// Adds an instruction, and all that it depends on, to a set with one flag an instruction.
    void mark(uint32_t root, std::vector<bool>& marked) const;

private:
    const VectorProgram& program_;
    /// What an instruction depends on besides its operands.
    std::vector<std::vector<uint32_t>> indirect_;
};

/// Removes what no store depends on, and branches that guard too little to pay for their test.
VectorProgram prune(const VectorProgram& program);

std::string disassemble(const VectorProgram& program);

}  // namespace rparticle
