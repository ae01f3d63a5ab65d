// A vector program while it is being planned: what is uniform, what is fused, and how long each value lives.
#pragma once

#include <optional>
#include <span>

#include "cpu/machine.h"

namespace rparticle::runtime {

struct Node {
    rpfx::Instruction instruction;
    Fusion fusion = Fusion::None;
    /// With a fusion, these stand for the instruction's.
    std::array<uint32_t, 4> fused_operands{};
    bool is_uniform = false;
    /// For a gather or a scatter: whether it has an offset, and which of the plan's IndexRuns are its.
    bool has_offset = false;
    uint32_t runs_slot = 0;
    /// For an index: those that have been found of it, and the instruction up to which that is sure.
    uint32_t found_slot = 0;
    uint32_t found_until = 0;
    /// Whether a step does its work.
    bool runs = false;
    uint32_t uses = 0;
    /// The other end of a branch or loop.
    uint32_t partner = 0;
    /// The latest instruction before it that opens or closes one.
    uint32_t block = 0;
    uint32_t last_use = 0;
    /// For a variable: an assignment to it, while those are being looked for.
    uint32_t next_assign = ~0U;
    /// The row of a stream that it loads or stores.
    std::optional<Location> row;
    /// Where its value is.
    std::optional<Location> home;
    /// Its step, or the next one if it has none.
    uint32_t step = 0;

    [[nodiscard]] rpfx::Op op() const { return instruction.op; }
    [[nodiscard]] std::span<const uint32_t> operands() const {
        if (fusion == Fusion::None) return operands_of(instruction);
        if (fusion >= Fusion::FirstAccess)
            return std::span(fused_operands).first(info(op()).operands + (has_offset ? 1 : 0));
        return std::span(fused_operands).first(fusion >= Fusion::ProductsPlus ? 4 : 3);
    }
};

/// These are called in this order. The first is false if a row's base is not uniform.
bool classify(std::span<const rpfx::Instruction> program, std::span<Node> nodes);
void fuse(std::span<const rpfx::Instruction> program, std::span<Node> nodes);
/// Lets accesses whose indices differ only by something uniform share their IndexRuns. Returns how many there are.
uint32_t share_runs(std::span<Node> nodes);
/// Finds what runs, and the last use of each value.
void find_lifetimes(std::span<Node> nodes);

}  // namespace rparticle::runtime
