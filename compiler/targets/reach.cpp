#include "targets/reach.h"

#include "rpfx/patterns.h"
#include "rpfx/ranges.h"
#include "targets/asset_writer.h"
#include "targets/intervals.h"

namespace rparticle {

using rpfx::Binding;
using rpfx::Instruction;
using rpfx::Op;

namespace {

constexpr uint32_t word_at(size_t byte) {
    return static_cast<uint32_t>(byte / sizeof(uint32_t));
}

class ReachWriter {
public:
    ReachWriter(std::span<const Instruction> extent, std::optional<uint32_t> motion_word,
                std::optional<uint32_t> peak_word)
        : extent_(extent), motion_word_(motion_word), peak_word_(peak_word) {
        const Word group = with(Op::IMul, builder_.compute(Op::Group), rpfx::words_of<rpfx::Group>);
        const auto of_group = [&](size_t byte) {
            return builder_.load(Binding::Groups, with(Op::IAdd, group, word_at(byte)));
        };
        const Word lane = builder_.compute(Op::Lane);
        instance_ = builder_.compute(Op::IAdd, of_group(offsetof(rpfx::Group, element)), lane);
        in_use_ = builder_.compute(Op::ULess, lane, with(Op::ShiftRight, of_group(offsetof(rpfx::Group, lanes)), 8));
    }

    std::shared_ptr<rpfx::ReachT> write() {
        for (const Instruction& instruction : extent_) {
            if (instruction.op == Op::Loop) return nullptr;
            if (info(instruction.op).role == rpfx::OpRole::Writes) return finish(values_[instruction.operands[1]]);
            values_.push_back(bound(instruction));
        }
        return nullptr;
    }

private:
    Word with(Op op, Word a, uint32_t bits) { return builder_.compute(op, a, builder_.constant(bits)); }
    Word address(size_t byte, uint32_t nth = 0) {
        return with(Op::IAdd, with(Op::IMul, instance_, rpfx::words_of<rpfx::Ranges>), word_at(byte) + nth);
    }
    Word noted(size_t byte, uint32_t nth = 0) { return builder_.load(Binding::State, address(byte, nth)); }

    Interval bound(const Instruction& instruction) {
        const auto& [a, b, c] = instruction.operands;
        if (instruction.op == Op::Constant) return Interval::exactly(builder_.constant(a));
        if (instruction.op == Op::LoadRow) return bound_row(instruction);
        if (instruction.op == Op::Load) {
            if (is_instance_load(extent_, instruction)) return Interval::exactly(instance_);
            const bool is_fixed = instruction.buffer == Binding::Instances || instruction.buffer == Binding::Table ||
                                  instruction.buffer == Binding::Shared;
            const std::optional<Word> index = values_[a].exact;
            return is_fixed && index ? Interval::exactly(builder_.load(instruction.buffer, *index)) : Interval();
        }
        if (info(instruction.op).role != rpfx::OpRole::Pure || instruction.op == Op::Group) return {};
        // How far a particle is moved does not hang on where it is.
        if (instruction.op == Op::FSub && extent_[a].op == Op::FSub && extent_[a].operands[0] == b)
            return intervals_.apply(Op::FSub, Interval::exactly(builder_.constant(0)), values_[extent_[a].operands[1]]);
        return intervals_.apply(instruction.op, values_[a], values_[b], values_[c], a == b);
    }

    Interval bound_row(const Instruction& load) {
        const std::optional<rpfx::BlockRow> row = block_row(extent_, load);
        if (!row || load.buffer != Binding::Particles) return {};
        const uint32_t word = row->offset / rpfx::page_lanes;
        if (word == peak_word_) return {.peak = noted(offsetof(rpfx::Ranges, peak))};
        if (!motion_word_ || word - *motion_word_ >= 3) return {};
        const uint32_t nth = 3 + word - *motion_word_;
        return {.lowest = noted(offsetof(rpfx::Ranges, lowest), nth),
                .highest = noted(offsetof(rpfx::Ranges, highest), nth)};
    }

    std::shared_ptr<rpfx::ReachT> finish(const Interval& extent) {
        if (!extent.highest) return nullptr;
        builder_.store(Op::Store, Binding::State, address(offsetof(rpfx::Ranges, reach)), *extent.highest, in_use_);
        auto reach = std::make_shared<rpfx::ReachT>();
        reach->kernel = make_kernel(prune(builder_.take()));
        if (motion_word_) reach->motion_word = static_cast<int32_t>(*motion_word_);
        if (peak_word_) reach->peak_word = static_cast<int32_t>(*peak_word_);
        return reach;
    }

    std::span<const Instruction> extent_;
    std::optional<uint32_t> motion_word_;
    std::optional<uint32_t> peak_word_;
    ProgramBuilder builder_{bit(Binding::State)};
    Intervals intervals_{builder_};
    std::vector<Interval> values_;
    Word instance_ = 0;
    Word in_use_ = 0;
};

}  // namespace

std::shared_ptr<rpfx::ReachT> make_reach(const VectorProgram& extent, std::optional<uint32_t> motion_word,
                                         std::optional<uint32_t> peak_word) {
    return ReachWriter(extent.instructions, motion_word, peak_word).write();
}

}  // namespace rparticle
