#include "targets/ssa_values.h"

#include <algorithm>
#include <array>

#include "targets/inliner.h"

namespace rparticle {
namespace {

using Purity = FunctionWriter::Purity;

constexpr size_t max_leaves = 4096;
constexpr uint8_t read_only_mark = 1;
constexpr uint8_t exact_mark = 2;

bool is_pure(spv::Op op) {
    return (op >= spv::OpVectorExtractDynamic && op <= spv::OpTranspose) ||
           (op >= spv::OpConvertFToU && op <= spv::OpBitCount) || op == spv::OpAccessChain || op == spv::OpExtInst;
}

uint32_t size_of(const auto& list) {
    return static_cast<uint32_t>(list.size());
}

}  // namespace

SsaValues::SsaValues(std::span<const SpirvInstruction> module, SpirvId id_bound, FunctionWriter& writer)
    : writer_(writer), definitions_(id_bound), ids_(id_bound), type_places_(id_bound), marks_(id_bound) {
    bool is_global = true;
    for (const SpirvInstruction& instruction : module) {
        definitions_[instruction.result] = &instruction;
        is_global = is_global && instruction.op != spv::OpFunction;
        if (is_global) note_global(instruction);
    }
}

void SsaValues::note_global(const SpirvInstruction& global) {
    const std::span<const uint32_t> arguments = global.arguments;
    if (global.result != 0) define(global.result, std::array{global.result});
    switch (global.op) {
        case spv::OpDecorate:
            // In SPIR-V 1.0 a block is a uniform buffer.
            if (arguments[1] == spv::DecorationBlock) marks_[arguments[0]] |= read_only_mark;
            if (arguments[1] == spv::DecorationNoContraction) marks_[arguments[0]] |= exact_mark;
            break;
        case spv::OpMemberDecorate:
            // Our buffers have one member each.
            if (arguments[2] == spv::DecorationNonWritable) marks_[arguments[0]] |= read_only_mark;
            break;
        case spv::OpConstantComposite:
            if (is_struct(global.type)) join(global);
            break;
        case spv::OpConstantNull:
        case spv::OpUndef: define_zero(global); break;
        case spv::OpVariable: declare_variable(global); break;
        default:
            if (global.op >= spv::OpTypeVoid && global.op <= spv::OpTypeFunction) note_type(global);
    }
}

void SsaValues::note_type(const SpirvInstruction& definition) {
    Type made{.has_array = definition.op == spv::OpTypeArray};
    if (definition.op == spv::OpTypeStruct) {
        for (const SpirvId member : definition.arguments) {
            made.offsets.push_back(size_of(made.leaf_types));
            std::ranges::copy(type(member).leaf_types, std::back_inserter(made.leaf_types));
            made.has_array = made.has_array || type(member).has_array;
            if (made.leaf_types.size() > max_leaves) throw InliningError("a struct this large");
        }
    } else if (definition.op != spv::OpTypeVoid) {
        made.leaf_types = {definition.result};
    }
    type_places_[definition.result] = size_of(types_);
    types_.push_back(std::move(made));
}

SpirvId SsaValues::zero(SpirvId leaf_type) {
    SpirvId& known = type(leaf_type).zero;
    if (known != 0) return known;
    const SpirvInstruction& definition = *definitions_[leaf_type];
    if (definition.op == spv::OpTypeBool) return known = writer_.truth(false);
    if ((definition.op == spv::OpTypeInt || definition.op == spv::OpTypeFloat) && definition.arguments[0] == 32)
        return known = writer_.number(leaf_type, 0);
    // The optimiser folds little of a null vector.
    if (definition.op == spv::OpTypeVector || definition.op == spv::OpTypeMatrix)
        return known = writer_.declarations().declare(spv::OpConstantComposite, leaf_type,
                                                      Encoded(definition.arguments[1], zero(definition.arguments[0])));
    return known = writer_.declarations().declare(spv::OpConstantNull, leaf_type, {});
}

void SsaValues::define_zero(const SpirvInstruction& instruction) {
    const size_t first = push_slots(instruction.type);
    define(instruction.result, std::span(slots).subspan(first));
    pop_slots(first);
}

void SsaValues::define(SpirvId id, Leaves leaves) {
    ids_[id] = {size_of(leaves_), size_of(leaves)};
    leaves_.insert(leaves_.end(), leaves.begin(), leaves.end());
}

size_t SsaValues::push_slots(SpirvId type) {
    const size_t first = slots.size();
    for (const SpirvId leaf_type : this->type(type).leaf_types) {
        slots.push_back(zero(leaf_type));
        slot_types.push_back(leaf_type);
    }
    return first;
}

size_t SsaValues::push_flag() {
    slots.push_back(writer_.truth(false));
    slot_types.push_back(writer_.truth_type());
    return slots.size() - 1;
}

void SsaValues::pop_slots(size_t first) {
    slots.resize(first);
    slot_types.resize(first);
}

void SsaValues::run(const SpirvInstruction& instruction) {
    const std::span<const uint32_t> arguments = instruction.arguments;
    writer_.line = instruction.line;
    switch (instruction.op) {
        case spv::OpVariable: return declare_variable(instruction);
        case spv::OpUndef: return define_zero(instruction);
        case spv::OpCopyObject: return alias(instruction.result, arguments[0]);
        case spv::OpAccessChain: return access(instruction);
        case spv::OpLoad: return load(instruction);
        case spv::OpStore: return store(arguments[0], arguments[1]);
        case spv::OpCompositeExtract: return extract(instruction);
        case spv::OpCompositeConstruct: return is_struct(instruction.type) ? join(instruction) : copy(instruction);
        default: return copy(instruction);
    }
}

void SsaValues::declare_variable(const SpirvInstruction& variable) {
    const SpirvId held = member_type(variable.type, 1);
    const uint32_t storage = variable.arguments[0];
    const bool is_local = storage == spv::StorageClassFunction;
    if ((is_local || storage == spv::StorageClassPrivate) && !type(held).has_array) {
        ids_[variable.result] = {.held_type = held, .slot = static_cast<uint32_t>(push_slots(held))};
    } else if (is_local) {
        define(variable.result, std::array{writer_.add_variable(held)});
    } else {
        const bool is_marked = (marks_[held] & read_only_mark) != 0 && storage == spv::StorageClassUniform;
        ids_[variable.result].is_read_only =
            is_marked || storage == spv::StorageClassInput || storage == spv::StorageClassPushConstant;
        return;
    }
    if (variable.arguments.size() > 1) store(variable.result, variable.arguments[1]);
}

void SsaValues::access(const SpirvInstruction& chain) {
    const Value base = ids_[chain.arguments[0]];
    if (base.held_type == 0) {
        copy(chain);
        ids_[chain.result].is_read_only = base.is_read_only;
        return;
    }
    Value pointer = base;
    arguments_.assign(leaves(chain.arguments[0]).begin(), leaves(chain.arguments[0]).end());
    for (const SpirvId index : chain.arguments.subspan(1)) {
        if (is_struct(pointer.held_type)) {
            const uint32_t member = definitions_[index]->arguments[0];
            pointer.slot += type(pointer.held_type).offsets[member];
            pointer.held_type = member_type(pointer.held_type, member);
        } else {
            arguments_.push_back(leaves(index)[0]);
        }
    }
    define(chain.result, arguments_);
    ids_[chain.result].held_type = pointer.held_type;
    ids_[chain.result].slot = pointer.slot;
}

void SsaValues::extract(const SpirvInstruction& instruction) {
    SpirvId part = definitions_[instruction.arguments[0]]->type;
    uint32_t first = ids_[instruction.arguments[0]].first;
    std::span<const uint32_t> path = instruction.arguments.subspan(1);
    for (; !path.empty() && is_struct(part); path = path.subspan(1)) {
        first += type(part).offsets[path[0]];
        part = member_type(part, path[0]);
    }
    if (path.empty()) {
        ids_[instruction.result] = {first, size_of(type(part).leaf_types)};
        return;
    }
    arguments_.assign(1, leaves_[first]);
    arguments_.insert(arguments_.end(), path.begin(), path.end());
    define_whole(instruction, writer_.add(Purity::Pure, instruction.op, instruction.type, arguments_));
}

void SsaValues::load(const SpirvInstruction& instruction) {
    const SpirvId from = instruction.arguments[0];
    const Value pointer = ids_[from];
    if (pointer.held_type == 0) {
        const Purity purity = pointer.is_read_only ? Purity::Pure : Purity::Reads;
        define_whole(instruction, writer_.add(purity, spv::OpLoad, instruction.type, leaves(from)));
    } else if (pointer.count == 0) {
        define(instruction.result, std::span(slots).subspan(pointer.slot, type(pointer.held_type).leaf_types.size()));
    } else if (const std::optional<Encoded> path = literal_path(from, {slots[pointer.slot]})) {
        define_whole(instruction, writer_.add(Purity::Pure, spv::OpCompositeExtract, instruction.type, *path));
    } else {
        define_whole(instruction,
                     writer_.add(Purity::Reads, spv::OpLoad, instruction.type, std::array{spill(from).part}));
    }
}

void SsaValues::store(SpirvId pointer, SpirvId value) {
    const Value to = ids_[pointer];
    const Leaves stored = leaves(value);
    if (to.held_type == 0) {
        writer_.act(spv::OpStore, std::array{leaves(pointer)[0], assemble(pointee_of(pointer), stored)});
    } else if (to.count == 0) {
        std::ranges::copy(stored, slots.begin() + to.slot);
    } else if (const std::optional<Encoded> path = literal_path(pointer, {stored[0], slots[to.slot]})) {
        slots[to.slot] = writer_.add(Purity::Pure, spv::OpCompositeInsert, to.held_type, *path);
    } else {
        const Spill spilled = spill(pointer);
        writer_.act(spv::OpStore, std::array{spilled.part, stored[0]});
        reload(spilled);
    }
}

void SsaValues::join(const SpirvInstruction& instruction) {
    arguments_.clear();
    for (const SpirvId member : instruction.arguments)
        std::ranges::copy(leaves(member), std::back_inserter(arguments_));
    define(instruction.result, arguments_);
}

void SsaValues::copy(const SpirvInstruction& instruction) {
    // Such as modf(), which writes through a pointer.
    std::vector<Spill> spills;
    bool takes_pointer = false;
    arguments_.assign(instruction.arguments.begin(), instruction.arguments.end());
    for (size_t i = 0; i < arguments_.size(); ++i) {
        if (!instruction.names_value(i)) continue;
        const SpirvId id = arguments_[i];
        const SpirvId type = definitions_[id]->type;
        if (type == 0) continue;
        takes_pointer = takes_pointer || definitions_[type]->op == spv::OpTypePointer;
        arguments_[i] = ids_[id].held_type != 0 ? spills.emplace_back(spill(id)).part : assemble(type, leaves(id));
    }
    const bool is_exact = instruction.result != 0 && (marks_[instruction.result] & exact_mark) != 0;
    Purity purity = is_exact ? Purity::Reads : Purity::Pure;
    if (!is_pure(instruction.op) || (takes_pointer && instruction.op == spv::OpExtInst)) purity = Purity::Acts;
    const SpirvId result = writer_.add(purity, instruction.op, instruction.type, arguments_);
    if (is_exact) writer_.forbid_contraction(result);
    for (const Spill& spilled : spills) reload(spilled);
    if (result != 0) define_whole(instruction, result);
}

std::optional<Encoded> SsaValues::literal_path(SpirvId pointer, Encoded start) const {
    const SpirvInstruction* outer = definitions_[ids_[pointer].held_type];
    for (const SpirvId index : leaves(pointer)) {
        const std::optional<uint32_t> bits = writer_.constant_bits(index);
        if (!bits || *bits >= outer->arguments[1]) return std::nullopt;
        start.push_back(*bits);
        outer = definitions_[outer->arguments[0]];
    }
    return start;
}

/// Puts the leaf that a pointer leads into in memory, and gives a real pointer to the same part of it.
SsaValues::Spill SsaValues::spill(SpirvId pointer) {
    const Value& into = ids_[pointer];
    const SpirvId variable = writer_.add_variable(into.held_type);
    writer_.act(spv::OpStore, std::array{variable, slots[into.slot]});
    if (into.count == 0) return {pointer, variable, variable};
    Encoded chain = {variable};
    std::ranges::copy(leaves(pointer), std::back_inserter(chain));
    const SpirvId type =
        writer_.declarations().declare(spv::OpTypePointer, 0, {spv::StorageClassFunction, pointee_of(pointer)});
    return {pointer, variable, writer_.add(Purity::Pure, spv::OpAccessChain, type, chain)};
}

void SsaValues::reload(const Spill& spill) {
    const Value& into = ids_[spill.pointer];
    slots[into.slot] = writer_.add(Purity::Reads, spv::OpLoad, into.held_type, std::array{spill.variable});
}

SpirvId SsaValues::assemble(SpirvId type, Leaves leaves) {
    if (!is_struct(type)) return leaves[0];
    Encoded members;
    for (const uint32_t offset : this->type(type).offsets)
        members.push_back(assemble(member_type(type, size_of(members)), leaves.subspan(offset)));
    return writer_.add(Purity::Pure, spv::OpCompositeConstruct, type, members);
}

void SsaValues::take_apart(SpirvId type, SpirvId whole) {
    if (!is_struct(type)) return leaves_.push_back(whole);
    for (uint32_t member = 0; member < this->type(type).offsets.size(); ++member) {
        const SpirvId part = member_type(type, member);
        take_apart(part, writer_.add(Purity::Pure, spv::OpCompositeExtract, part, std::array{whole, member}));
    }
}

void SsaValues::define_whole(const SpirvInstruction& instruction, SpirvId whole) {
    const uint32_t first = size_of(leaves_);
    take_apart(instruction.type, whole);
    ids_[instruction.result] = {first, size_of(leaves_) - first};
}

}  // namespace rparticle
