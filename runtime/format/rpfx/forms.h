// Rewrites a program to run for only some lanes of some groups, which the `picks` buffer lists.
#pragma once

#include "rpfx/instruction.h"

namespace rpfx {

enum class Form : uint8_t {
    /// As it is stored.
    Whole,
    /// Each lane stands for one lane of any group. A work group's picks are a row of groups, then a row of lanes.
    Packed,
    /// Each work group stands for another. Its picks are that one's index, and two words with a bit for each lane.
    Masked,
};

inline constexpr uint32_t packed_pick_words = 2 * page_lanes;
inline constexpr uint32_t masked_pick_words = 3;

/// The most instructions that a rewritten program has.
constexpr size_t form_size(size_t instructions) {
    return 3 * instructions + 32;
}

/// It keeps the arithmetic as it is, so a lane gets the same bits in any form.
class FormWriter {
public:
    /// `room` has form_size() entries, and `renamed` one for each stored instruction.
    FormWriter(std::span<Instruction> room, std::span<uint32_t> renamed) : room_(room), renamed_(renamed) {}

    std::span<Instruction> write(std::span<const Instruction> program, Form form) {
        size_ = 0;
        if (form == Form::Packed) begin_packed();
        if (form == Form::Masked) begin_masked();
        for (size_t i = 0; i < program.size(); ++i) {
            Instruction next = program[i];
            for (uint32_t k = 0; k < info(next.op).operands; ++k) next.operands[k] = renamed_[next.operands[k]];
            if (form != Form::Whole && (next.op == Op::Group || next.op == Op::Lane)) {
                renamed_[i] = next.op == Op::Group ? group_ : lane_;
            } else {
                renamed_[i] = add(form == Form::Packed ? packed(next) : form == Form::Masked ? masked(next) : next);
            }
        }
        if (form == Form::Masked) add(Op::EndIf);
        return room_.first(size_);
    }

private:
    uint32_t add(const Instruction& instruction) {
        room_[size_] = instruction;
        return size_++;
    }
    uint32_t add(Op op, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0) {
        return add({.op = op, .operands = {a, b, c}});
    }
    uint32_t with(Op op, uint32_t a, uint32_t bits) { return add(op, a, add(Op::Constant, bits)); }
    uint32_t pick(Op op, uint32_t index) { return add({.op = op, .buffer = picks, .operands = {index}}); }

    void begin_packed() {
        const uint32_t start = with(Op::IMul, add(Op::Group), packed_pick_words);
        group_ = pick(Op::LoadRow, start);
        lane_ = pick(Op::LoadRow, with(Op::IAdd, start, page_lanes));
        mark_word_ = with(Op::ShiftRight, lane_, 5);
        mark_bit_ = add(Op::ShiftLeft, add(Op::Constant, 1), lane_);
    }

    Instruction packed(Instruction next) {
        if (!has_row(next.op)) return next;
        if (next.op == Op::MarkRow) {
            next.operands = {add(Op::IAdd, next.operands[0], mark_word_), mark_bit_, next.operands[1]};
            next.op = Op::AtomicOr;
        } else {
            next.operands[0] = add(Op::IAdd, next.operands[0], lane_);
            next.op = next.op == Op::LoadRow ? Op::Load : Op::Store;
        }
        return next;
    }

    void begin_masked() {
        const uint32_t start = with(Op::IMul, add(Op::Group), masked_pick_words);
        group_ = pick(Op::Load, start);
        lane_ = add(Op::Lane);
        const uint32_t low = pick(Op::Load, with(Op::IAdd, start, 1));
        const uint32_t high = pick(Op::Load, with(Op::IAdd, start, 2));
        const uint32_t word = add(Op::Select, with(Op::ULess, lane_, 32), low, high);
        is_picked_ = with(Op::IEqual, with(Op::And, add(Op::ShiftRight, word, lane_), 1), 1);
        add(Op::If, is_picked_);
    }

    Instruction masked(Instruction next) {
        if (info(next.op).role != OpRole::Writes) return next;
        uint32_t& mask = next.operands[info(next.op).operands - 1];
        const bool is_all = room_[mask].op == Op::Constant && room_[mask].operands[0] == all_lanes;
        mask = is_all ? is_picked_ : add(Op::And, mask, is_picked_);
        return next;
    }

    std::span<Instruction> room_;
    std::span<uint32_t> renamed_;
    uint32_t size_ = 0;
    uint32_t group_ = 0;
    uint32_t lane_ = 0;
    uint32_t mark_word_ = 0;
    uint32_t mark_bit_ = 0;
    uint32_t is_picked_ = 0;
};

/// What a native kernel is known by: the FNV-1a hash of a program in one of its forms.
constexpr uint64_t program_hash(std::span<const Instruction> program, uint32_t local_words) {
    uint64_t hash = 0xCBF29CE484222325;
    const auto mix = [&](uint32_t word) {
        for (uint32_t shift = 0; shift < 32; shift += 8) hash = (hash ^ (word >> shift & 0xFF)) * 0x100000001B3;
    };
    mix(local_words);
    for (const Instruction& instruction : program) {
        mix(static_cast<uint32_t>(instruction.op) << 8 | static_cast<uint32_t>(instruction.buffer));
        for (const uint32_t operand : instruction.operands) mix(operand);
    }
    return hash;
}

}  // namespace rpfx
