// The vector program that an asset stores for the CPU: scalar 32-bit operations in single-assignment form, run for
// many lanes at once. An operand is the index of an earlier instruction. A mask is 0 or ~0 in each lane.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "rpfx/binding.h"

namespace rpfx {

/// Stored in assets, so only ever appended to.
enum class Op : uint8_t {
    Constant,  ///< its bits stand in place of the first operand
    Lane,      ///< the lane's index in its work group
    Group,     ///< the work group's index
    FAdd,
    FSub,
    FMul,
    FDiv,
    FMin,
    FMax,
    Sqrt,
    Floor,
    RoundEven,
    Sin,
    Cos,
    Atan,
    Exp,
    Log,
    FLess,
    FLessEqual,
    FEqual,
    IAdd,
    ISub,
    IMul,
    UDiv,  ///< 0 where the divisor is
    SLess,
    ULess,
    IEqual,
    And,
    Or,
    Xor,
    ShiftLeft,  ///< shifts take their count modulo 32
    ShiftRight,
    ShiftRightSigned,
    Select,  ///< mask, value where set, value where clear
    FloatToInt,
    IntToFloat,
    UintToFloat,
    Load,        ///< buffer[index]; an index past the end reads some word of the buffer
    LoadRow,     ///< buffer[base + lane], for a base that is the same in all lanes of a group
    Store,       ///< index, value, mask; an index past the end writes nothing
    StoreRow,    ///< base, value, mask
    AtomicOr,    ///< index, value, mask
    LoadLocal,   ///< as Load, from the lane's own words
    StoreLocal,  ///< as Store
    Variable,    ///< declares a changeable value, given its first
    Read,        ///< a copy of a variable
    Assign,      ///< variable, value, mask
    If,          ///< may jump to its EndIf when no lane has the mask; what it skips is undefined
    EndIf,
    Loop,
    EndLoop,     ///< goes back to its Loop while any lane has the mask
    MarkRow,     ///< base, mask: sets each lane's bit in the two words from the base on, which no other group writes
    AtomicAdd,   ///< as AtomicOr
    AtomicMax,   ///< of unsigned numbers
    AtomicSwap,  ///< its result is what the word held
};
inline constexpr uint32_t op_count = static_cast<uint32_t>(Op::AtomicSwap) + 1;

enum class OpRole : uint8_t {
    Pure,     ///< a function of its operands alone
    Reads,    ///< reads a bound buffer
    Writes,   ///< writes a bound buffer
    PerLane,  ///< has a result that is the lane's own
    Changes,  ///< changes a variable or a local word
    Control,
};

struct OpInfo {
    std::string_view name;
    uint8_t operands;
    OpRole role = OpRole::Pure;
    /// It writes, and has a result too.
    bool answers = false;

    [[nodiscard]] constexpr bool has_result() const {
        return role == OpRole::Pure || role == OpRole::Reads || role == OpRole::PerLane || answers;
    }
    [[nodiscard]] constexpr bool has_buffer() const { return role == OpRole::Reads || role == OpRole::Writes; }
};

inline constexpr std::array<OpInfo, op_count> op_infos = {{
    {"constant", 0},
    {"lane", 0, OpRole::PerLane},
    {"group", 0},
    {"fadd", 2},
    {"fsub", 2},
    {"fmul", 2},
    {"fdiv", 2},
    {"fmin", 2},
    {"fmax", 2},
    {"sqrt", 1},
    {"floor", 1},
    {"round_even", 1},
    {"sin", 1},
    {"cos", 1},
    {"atan", 1},
    {"exp", 1},
    {"log", 1},
    {"fless", 2},
    {"fless_equal", 2},
    {"fequal", 2},
    {"iadd", 2},
    {"isub", 2},
    {"imul", 2},
    {"udiv", 2},
    {"sless", 2},
    {"uless", 2},
    {"iequal", 2},
    {"and", 2},
    {"or", 2},
    {"xor", 2},
    {"shift_left", 2},
    {"shift_right", 2},
    {"shift_right_signed", 2},
    {"select", 3},
    {"float_to_int", 1},
    {"int_to_float", 1},
    {"uint_to_float", 1},
    {"load", 1, OpRole::Reads},
    {"load_row", 1, OpRole::Reads},
    {"store", 3, OpRole::Writes},
    {"store_row", 3, OpRole::Writes},
    {"atomic_or", 3, OpRole::Writes},
    {"load_local", 1, OpRole::PerLane},
    {"store_local", 3, OpRole::Changes},
    {"variable", 1, OpRole::PerLane},
    {"read", 1, OpRole::PerLane},
    {"assign", 3, OpRole::Changes},
    {"if", 1, OpRole::Control},
    {"end_if", 0, OpRole::Control},
    {"loop", 0, OpRole::Control},
    {"end_loop", 1, OpRole::Control},
    {"mark_row", 2, OpRole::Writes},
    {"atomic_add", 3, OpRole::Writes},
    {"atomic_max", 3, OpRole::Writes},
    {"atomic_swap", 3, OpRole::Writes, true},
}};

constexpr const OpInfo& info(Op op) {
    return op_infos[static_cast<uint32_t>(op)];
}

struct Instruction {
    Op op = Op::Constant;
    Binding buffer = Binding::Groups;
    uint16_t unused = 0;
    std::array<uint32_t, 3> operands{};
};
static_assert(sizeof(Instruction) == 16);

inline constexpr uint32_t all_lanes = ~0U;
inline constexpr uint32_t max_instructions = 1U << 17;
inline constexpr uint32_t max_local_words = 1024;
inline constexpr uint32_t max_nesting = 256;

/// One more buffer, which no stored program names; see forms.h.
inline constexpr Binding picks{binding_count};

constexpr std::span<const uint32_t> operands_of(const Instruction& instruction) {
    return std::span(instruction.operands).first(info(instruction.op).operands);
}

/// Whether its first operand is the base of a row.
constexpr bool has_row(Op op) {
    return op == Op::LoadRow || op == Op::StoreRow || op == Op::MarkRow;
}

/// The bindings that the instructions of a role use, one bit each.
constexpr uint32_t buffers_of(std::span<const Instruction> program, OpRole role) {
    uint32_t used = 0;
    for (const Instruction& instruction : program)
        used |= info(instruction.op).role == role ? bit(instruction.buffer) : 0;
    return used;
}

/// Whether an instruction has one result for a whole work group, given that its operands have.
constexpr bool keeps_uniform(const Instruction& instruction, uint32_t written_buffers) {
    return info(instruction.op).role == OpRole::Pure ||
           (instruction.op == Op::Load && (written_buffers & bit(instruction.buffer)) == 0);
}

}  // namespace rpfx
