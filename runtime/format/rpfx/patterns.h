// What the runtime's planner and the compiler's C++ writer both look for in a vector program.
#pragma once

#include <optional>

#include "rpfx/instruction.h"

namespace rpfx {

inline constexpr std::array paged_buffers = {Binding::Particles, Binding::Outbox, picks};
inline constexpr uint32_t max_block_rows = 256;

/// Which operand of a sum or a difference is a product that is not rounded first. All that run programs on the CPU
/// follow this, and so get the same bits. `uses(index)` counts the operands that name an instruction.
template <class Uses>
constexpr std::optional<uint32_t> fused_side(std::span<const Instruction> program, const Instruction& sum, Uses uses) {
    for (uint32_t side = 0; side < 2 && (sum.op == Op::FAdd || sum.op == Op::FSub); ++side) {
        if (program[sum.operands[side]].op == Op::FMul && uses(sum.operands[side]) == 1) return side;
    }
    return std::nullopt;
}

/// Whether it reads the instance of its own work group.
constexpr bool is_instance_load(std::span<const Instruction> program, const Instruction& load) {
    if (load.op != Op::Load || load.buffer != Binding::Groups) return false;
    const Instruction& index = program[load.operands[0]];
    return index.op == Op::IMul && program[index.operands[0]].op == Op::Group &&
           program[index.operands[1]].op == Op::Constant && program[index.operands[1]].operands[0] == words_of<Group>;
}

/// A row that stays inside a block of whole rows, such as a page: its base is `start` plus `offset`.
struct BlockRow {
    uint32_t start;
    uint32_t offset;
    uint32_t block_words;
};

/// For a base of the form x * c + k.
constexpr std::optional<BlockRow> block_row(std::span<const Instruction> program, const Instruction& access) {
    if (access.op != Op::LoadRow && access.op != Op::StoreRow) return std::nullopt;
    const auto is_by_constant = [&](uint32_t index, Op op) {
        return program[index].op == op && program[program[index].operands[1]].op == Op::Constant;
    };
    const auto constant_of = [&](uint32_t index) { return program[program[index].operands[1]].operands[0]; };
    BlockRow row{access.operands[0], 0, 0};
    if (is_by_constant(row.start, Op::IAdd)) row = {program[row.start].operands[0], constant_of(row.start), 0};
    if (!is_by_constant(row.start, Op::IMul)) return std::nullopt;
    row.block_words = constant_of(row.start);
    const bool fits = (row.offset | row.block_words) % page_lanes == 0 && row.offset < row.block_words &&
                      row.block_words <= max_block_rows * page_lanes;
    return fits ? std::optional(row) : std::nullopt;
}

/// One of the rows, if the program keeps to one block of a buffer. Then no access to it is another's alias.
constexpr std::optional<BlockRow> only_block(std::span<const Instruction> program, Binding buffer) {
    std::optional<BlockRow> block;
    for (const Instruction& access : program) {
        if (!info(access.op).has_buffer() || access.buffer != buffer) continue;
        const std::optional<BlockRow> row = block_row(program, access);
        if (!row || (block && block->start != row->start)) return std::nullopt;
        block = row;
    }
    return block;
}

}  // namespace rpfx
