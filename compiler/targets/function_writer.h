#pragma once

#include <array>

#include "targets/declarations.h"

namespace rparticle {

/// Writes the body of one SPIR-V function. It folds conditions that are constant, reuses what has been computed
/// already, and leaves out what nothing uses.
class FunctionWriter {
public:
    using Arguments = std::span<const uint32_t>;
    enum class Purity : uint8_t {
        /// Gives the same for the same arguments.
        Pure,
        /// Changes nothing.
        Reads,
        Acts,
    };

    /// `globals` are the module's instructions before its first function.
    FunctionWriter(std::span<const SpirvInstruction> globals, SpirvId id_bound);

    /// A `type` of 0 means that there is no result. Throws an InliningError once the function is too long.
    SpirvId add(Purity purity, spv::Op op, SpirvId type, Arguments arguments);
    void act(spv::Op op, Arguments arguments) { add(Purity::Acts, op, 0, arguments); }
    SpirvId add_variable(SpirvId pointee_type);
    /// Of an instruction that has been added.
    std::span<uint32_t> arguments_of(SpirvId result);
    void forbid_contraction(SpirvId result) { exact_.push_back(result); }

    /// Starts a block. Every way to it leads through `dominator`.
    void begin_block(SpirvId label, SpirvId dominator);
    /// Goes on with one that has no terminator yet.
    void resume_block(SpirvId label);
    /// Forgets that block and all that were begun after it.
    void discard_from(SpirvId label) { blocks_.resize(ids_[label].place); }
    [[nodiscard]] SpirvId block() const { return dominators_.back(); }
    [[nodiscard]] SpirvId common_dominator(SpirvId one, SpirvId other) const;

    SpirvId new_id();
    [[nodiscard]] SpirvId truth(bool holds) const { return truths_[holds ? 1 : 0]; }
    [[nodiscard]] SpirvId truth_type() const { return truth_type_; }
    SpirvId number(SpirvId type, uint32_t bits);
    /// Those of a constant of one word. Truth is 1.
    [[nodiscard]] std::optional<uint32_t> constant_bits(SpirvId id) const {
        return id < ids_.size() ? ids_[id].bits : std::nullopt;
    }
    Declarations& declarations() { return declarations_; }

    struct Written {
        Encoded decorations;
        Encoded blocks;
    };
    /// With the id of a file's name, the instructions keep their lines.
    [[nodiscard]] Written finish(SpirvId file) const;

    /// That of the instructions which are added next.
    uint32_t line = 0;

private:
    struct Instruction {
        spv::Op op;
        Purity purity;
        SpirvId type;
        SpirvId result;
        SpirvId block;
        uint32_t line;
        uint32_t first_argument;
        uint32_t argument_count;
    };

    struct Id {
        std::optional<uint32_t> bits;
        /// A label's among the blocks, a result's among the instructions, or else 0.
        uint32_t place = 0;
        bool is_label = false;
        SpirvId dominator = 0;
        uint32_t depth = 0;
    };

    struct Block {
        SpirvId label = 0;
        std::vector<uint32_t> instructions;
    };

    [[nodiscard]] Arguments arguments(const Instruction& instruction) const {
        return std::span(words_).subspan(instruction.first_argument, instruction.argument_count);
    }
    [[nodiscard]] bool dominates(SpirvId label) const;
    SpirvId constant(spv::Op op, SpirvId type, const Encoded& arguments, uint32_t bits);
    [[nodiscard]] std::optional<SpirvId> fold(spv::Op op, Arguments arguments) const;
    [[nodiscard]] std::vector<bool> find_used() const;

    Declarations declarations_;
    std::vector<Id> ids_;
    SpirvId truth_type_ = 0;
    std::array<SpirvId, 2> truths_{};
    /// The first stands for none.
    std::vector<Instruction> instructions_{1};
    Encoded words_;
    std::vector<Block> blocks_;
    std::vector<uint32_t> variables_;
    std::vector<SpirvId> exact_;
    /// From the first block down to the present one.
    std::vector<SpirvId> dominators_;
    /// The last pure instruction with each hash.
    std::vector<uint32_t> recent_;
};

}  // namespace rparticle
