#include "targets/program_builder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "targets/lowering.h"

namespace rparticle {

using rpfx::Binding;
using rpfx::Instruction;
using rpfx::Op;

namespace {

constexpr uint32_t float_one = 0x3F800000;
constexpr uint32_t float_sign = 0x80000000;

bool commutes(Op op) {
    return op == Op::FAdd || op == Op::FMul || op == Op::IAdd || op == Op::IMul || op == Op::And || op == Op::Or ||
           op == Op::Xor;
}

/// Only operations whose result is exact on every machine, so that an asset does not depend on where it was built.
std::optional<uint32_t> fold(Op op, uint32_t a, uint32_t b) {
    const auto x = std::bit_cast<float>(a);
    const auto y = std::bit_cast<float>(b);
    const auto mask = [](bool holds) { return holds ? rpfx::all_lanes : 0; };
    const auto bits = [](float result) {
        return result == result ? std::optional(std::bit_cast<uint32_t>(result)) : std::nullopt;
    };
    switch (op) {
        case Op::FAdd: return bits(x + y);
        case Op::FSub: return bits(x - y);
        case Op::FMul: return bits(x * y);
        case Op::FMin: return bits(std::min(x, y));
        case Op::FMax: return bits(std::max(x, y));
        case Op::FLess: return mask(x < y);
        case Op::FLessEqual: return mask(x <= y);
        case Op::FEqual: return mask(x == y);
        case Op::IAdd: return a + b;
        case Op::ISub: return a - b;
        case Op::IMul: return a * b;
        case Op::IEqual: return mask(a == b);
        case Op::And: return a & b;
        case Op::Or: return a | b;
        case Op::Xor: return a ^ b;
        default: return std::nullopt;
    }
}

}  // namespace

Word ProgramBuilder::constant(uint32_t bits) {
    return add_shared({.op = Op::Constant, .operands = {bits}});
}

Word ProgramBuilder::number(float value) {
    return constant(std::bit_cast<uint32_t>(value));
}

std::optional<uint32_t> ProgramBuilder::constant_bits(Word word) const {
    const Instruction& instruction = program_.instructions[word];
    return instruction.op == Op::Constant ? std::optional(instruction.operands[0]) : std::nullopt;
}

Word ProgramBuilder::compute(Op op, Word a, Word b, Word c) {
    // Constants go second, and other operands in a fixed order.
    if (commutes(op) && std::pair(constant_bits(a).has_value(), a) > std::pair(constant_bits(b).has_value(), b))
        std::swap(a, b);
    if (info(op).operands == 2) {
        const std::optional<uint32_t> x = constant_bits(a);
        const std::optional<uint32_t> y = constant_bits(b);
        if (const std::optional<uint32_t> folded = x && y ? fold(op, *x, *y) : std::nullopt) return constant(*folded);
    }
    if (const std::optional<Word> simpler = simplify(op, a, b, c)) return *simpler;
    return add_shared({.op = op, .operands = {a, b, c}});
}

/// As in GLSL, neither the sign of a zero nor a NaN need survive.
std::optional<Word> ProgramBuilder::simplify(Op op, Word a, Word b, Word c) {
    const auto given = [](bool holds, Word result) { return holds ? std::optional(result) : std::nullopt; };
    const auto is_zero = [&](Word word) { return is(word, 0) || is(word, float_sign); };
    switch (op) {
        case Op::FAdd:
        case Op::FSub: return given(is_zero(b), a);
        case Op::FMul: return is_zero(b) ? constant(0) : given(is(b, float_one), a);
        case Op::FDiv: return is_zero(a) ? constant(0) : given(is(b, float_one), a);
        case Op::FLessEqual: return simplify_reached(a, b);
        case Op::IAdd: return simplify_add(a, b);
        case Op::ISub: return given(is(b, 0), a);
        case Op::IMul: return is(b, 0) ? b : given(is(b, 1), a);
        case Op::UDiv: {
            const uint32_t divisor = constant_bits(b).value_or(0);
            if (!std::has_single_bit(divisor)) return std::nullopt;
            return compute(Op::ShiftRight, a, constant(std::countr_zero(divisor)));
        }
        case Op::And:
        case Op::Or:
        case Op::Xor: return simplify_logic(op, a, b);
        case Op::Select: return simplify_select(a, b, c);
        default: return std::nullopt;
    }
}

/// `limit <= float(count) * unit`, as for an age, only asks whether the count has passed some number.
std::optional<Word> ProgramBuilder::simplify_reached(Word limit, Word value) {
    const Instruction product = program_.instructions[value];
    if (product.op != Op::FMul || program_.instructions[product.operands[0]].op != Op::UintToFloat) return std::nullopt;
    const auto least = std::bit_cast<float>(constant_bits(limit).value_or(0));
    const auto unit = std::bit_cast<float>(constant_bits(product.operands[1]).value_or(0));
    const auto reaches = [&](uint32_t count) { return least <= static_cast<float>(count) * unit; };
    // Up to here every machine converts exactly.
    constexpr uint32_t exact = 1U << 24;
    if (!std::isnormal(least) || !std::isnormal(unit) || reaches(0) || !reaches(exact)) return std::nullopt;
    uint32_t last_short = 0;
    for (uint32_t step = exact / 2; step > 0; step /= 2) last_short += reaches(last_short + step) ? 0 : step;
    return compute(Op::ULess, constant(last_short), program_.instructions[product.operands[0]].operands[0]);
}

/// Keeps the lane's index outermost in a sum, which is how rows are recognised.
std::optional<Word> ProgramBuilder::simplify_add(Word a, Word b) {
    if (is(b, 0)) return a;
    if (uniform_[a]) std::swap(a, b);
    if (!uniform_[b] || program_.instructions[a].op != Op::IAdd) return std::nullopt;
    const std::optional<Word> base = row_base(a);
    if (!base) return std::nullopt;
    return compute(Op::IAdd, compute(Op::IAdd, *base, b), compute(Op::Lane));
}

std::optional<Word> ProgramBuilder::simplify_logic(Op op, Word a, Word b) {
    if (op == Op::Xor) {
        const Instruction inner = program_.instructions[a];
        if (inner.op == Op::Xor && inner.operands[1] == b) return inner.operands[0];
        return is(b, 0) ? std::optional(a) : std::nullopt;
    }
    const uint32_t decisive = op == Op::And ? 0 : rpfx::all_lanes;
    if (a == b || is(b, ~decisive)) return a;
    if (is(b, decisive) || is_inverse(a, b) || is_inverse(b, a)) return constant(decisive);
    return std::nullopt;
}

std::optional<Word> ProgramBuilder::simplify_select(Word mask, Word set, Word clear) {
    if (set == clear || is(mask, rpfx::all_lanes)) return set;
    if (is(mask, 0)) return clear;
    if (is(set, rpfx::all_lanes)) return compute(Op::Or, mask, clear);
    if (is(clear, 0)) return compute(Op::And, mask, set);
    const Instruction test = program_.instructions[mask];
    if (is_inverse(mask, test.operands[0])) return compute(Op::Select, test.operands[0], clear, set);
    return std::nullopt;
}

bool ProgramBuilder::is_inverse(Word word, Word of) const {
    const Instruction& instruction = program_.instructions[word];
    return instruction.op == Op::Xor && instruction.operands[0] == of && is(instruction.operands[1], rpfx::all_lanes);
}

std::optional<Word> ProgramBuilder::row_base(Word index) {
    const Instruction sum = program_.instructions[index];
    if (sum.op == Op::Lane) return constant(0);
    for (size_t side = 0; side < 2 && sum.op == Op::IAdd; ++side) {
        if (program_.instructions[sum.operands[side]].op == Op::Lane && uniform_[sum.operands[1 - side]])
            return sum.operands[1 - side];
    }
    return std::nullopt;
}

/// For `base + (lane >> 5)` and `1 << (lane & 31)`.
std::optional<Word> ProgramBuilder::mark_base(Word index, Word value) {
    const Word lane = compute(Op::Lane);
    const Word word = compute(Op::ShiftRight, lane, constant(5));
    if (value != compute(Op::ShiftLeft, constant(1), compute(Op::And, lane, constant(31)))) return std::nullopt;
    const Instruction sum = program_.instructions[index];
    for (size_t side = 0; side < 2 && sum.op == Op::IAdd; ++side) {
        if (sum.operands[side] == word && uniform_[sum.operands[1 - side]]) return sum.operands[1 - side];
    }
    return std::nullopt;
}

Word ProgramBuilder::load(Binding buffer, Word index) {
    const std::optional<Word> base = row_base(index);
    const Instruction instruction{
        .op = base ? Op::LoadRow : Op::Load, .buffer = buffer, .operands = {base.value_or(index)}};
    return (written_buffers_ & bit(buffer)) != 0 ? add(instruction) : add_shared(instruction);
}

Word ProgramBuilder::store(Op op, Binding buffer, Word index, Word value, Word mask) {
    if (is(mask, 0)) return mask;
    if (const std::optional<Word> base =
            op == Op::AtomicOr && buffer == Binding::Marks ? mark_base(index, value) : std::nullopt) {
        mark(*base, mask);
        return mask;
    }
    const std::optional<Word> base = op == Op::Store ? row_base(index) : std::nullopt;
    return add({.op = base ? Op::StoreRow : op, .buffer = buffer, .operands = {base.value_or(index), value, mask}});
}

/// What holds for a whole group costs next to nothing when it is marked on its own.
void ProgramBuilder::mark(Word base, Word mask) {
    const Instruction either = program_.instructions[mask];
    if (either.op == Op::Or && uniform_[either.operands[0]] != uniform_[either.operands[1]]) {
        mark(base, either.operands[0]);
        mark(base, either.operands[1]);
    } else {
        add({.op = Op::MarkRow, .buffer = Binding::Marks, .operands = {base, mask}});
    }
}

Word ProgramBuilder::append(Op op, Word a, Word b, Word c) {
    if (op == Op::If || op == Op::Loop) scopes_.emplace_back();
    if (scopes_.size() > rpfx::max_nesting) throw LoweringError("branches and loops nested this deeply");
    if (op == Op::EndIf || op == Op::EndLoop) {
        for (const Key& key : scopes_.back()) known_.erase(key);
        scopes_.pop_back();
    }
    return add({.op = op, .operands = {a, b, c}});
}

uint32_t ProgramBuilder::reserve_locals(uint32_t words) {
    if (words > rpfx::max_local_words - program_.local_words) {
        throw LoweringError("local arrays of more than " + std::to_string(rpfx::max_local_words) + " numbers");
    }
    program_.local_words += words;
    return program_.local_words - words;
}

Word ProgramBuilder::add(const Instruction& instruction) {
    bool uniform = keeps_uniform(instruction, written_buffers_);
    for (uint32_t i = 0; i < info(instruction.op).operands; ++i) uniform = uniform && uniform_[instruction.operands[i]];
    uniform_.push_back(uniform);
    program_.instructions.push_back(instruction);
    return static_cast<Word>(program_.instructions.size() - 1);
}

Word ProgramBuilder::add_shared(const Instruction& instruction) {
    const Key key{static_cast<uint32_t>(instruction.op) << 8 | static_cast<uint32_t>(instruction.buffer),
                  instruction.operands[0], instruction.operands[1], instruction.operands[2]};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    if (instruction.op != Op::Constant) scopes_.back().push_back(key);
    return known_[key] = add(instruction);
}

}  // namespace rparticle
