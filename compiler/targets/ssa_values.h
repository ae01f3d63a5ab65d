#pragma once

#include "targets/function_writer.h"

namespace rparticle {

/// What the ids of a module that is being inlined stand for in the function that is being written.
///
/// A struct is taken apart into leaves, which are values of any other type. A variable is a slot for each of its
/// leaves, and holds the id that was last stored there. Only variables with arrays stay in memory.
class SsaValues {
public:
    using Leaves = std::span<const SpirvId>;

    SsaValues(std::span<const SpirvInstruction> module, SpirvId id_bound, FunctionWriter& writer);

    /// Anything but calls and control flow.
    void run(const SpirvInstruction& instruction);

    [[nodiscard]] Leaves leaves(SpirvId id) const { return std::span(leaves_).subspan(ids_[id].first, ids_[id].count); }
    void define(SpirvId id, Leaves leaves);
    void alias(SpirvId id, SpirvId same) { ids_[id] = ids_[same]; }

    /// Adds slots that hold a zero of the type, and returns the first.
    size_t push_slots(SpirvId type);
    size_t push_flag();
    void pop_slots(size_t first);

    std::vector<SpirvId> slots;
    std::vector<SpirvId> slot_types;

private:
    struct Value {
        /// Among `leaves_`. A pointer into a slot keeps its indices into that leaf there.
        uint32_t first = 0;
        uint32_t count = 0;
        /// For a pointer to slots: the type of what they hold, and the first.
        SpirvId held_type = 0;
        uint32_t slot = 0;
        /// For a pointer to memory.
        bool is_read_only = false;
    };

    struct Type {
        std::vector<SpirvId> leaf_types;
        /// Of a struct: where each member's leaves start.
        std::vector<uint32_t> offsets;
        bool has_array = false;
        SpirvId zero = 0;
    };

    void note_global(const SpirvInstruction& global);
    void note_type(const SpirvInstruction& definition);
    Type& type(SpirvId id) { return types_[type_places_[id]]; }
    [[nodiscard]] bool is_struct(SpirvId type) const { return definitions_[type]->op == spv::OpTypeStruct; }
    [[nodiscard]] SpirvId member_type(SpirvId type, uint32_t index) const {
        return definitions_[type]->arguments[index];
    }
    [[nodiscard]] SpirvId pointee_of(SpirvId pointer) const { return member_type(definitions_[pointer]->type, 1); }
    SpirvId zero(SpirvId leaf_type);
    void define_zero(const SpirvInstruction& instruction);

    void declare_variable(const SpirvInstruction& variable);
    void access(const SpirvInstruction& chain);
    void extract(const SpirvInstruction& instruction);
    void load(const SpirvInstruction& instruction);
    void store(SpirvId pointer, SpirvId value);
    void join(const SpirvInstruction& instruction);
    void copy(const SpirvInstruction& instruction);

    /// After `start`, a pointer's indices as literals, if they are constant.
    [[nodiscard]] std::optional<Encoded> literal_path(SpirvId pointer, Encoded start) const;
    struct Spill {
        SpirvId pointer;
        SpirvId variable;
        SpirvId part;
    };
    Spill spill(SpirvId pointer);
    void reload(const Spill& spill);
    SpirvId assemble(SpirvId type, Leaves leaves);
    void take_apart(SpirvId type, SpirvId whole);
    void define_whole(const SpirvInstruction& instruction, SpirvId whole);

    FunctionWriter& writer_;
    /// These four by id.
    std::vector<const SpirvInstruction*> definitions_;
    std::vector<Value> ids_;
    std::vector<uint32_t> type_places_;
    std::vector<uint8_t> marks_;
    std::vector<Type> types_;
    std::vector<SpirvId> leaves_;
    Encoded arguments_;
};

}  // namespace rparticle
