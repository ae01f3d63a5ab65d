#include "targets/declarations.h"

namespace rparticle {

void Declarations::note(const SpirvInstruction& instruction) {
    const spv::Op op = instruction.op;
    if ((op >= spv::OpTypeBool && op <= spv::OpTypePointer) || (op >= spv::OpConstantTrue && op <= spv::OpConstant))
        known_.try_emplace({op, instruction.type, Encoded(instruction.arguments.begin(), instruction.arguments.end())},
                           instruction.result);
}

SpirvId Declarations::declare(spv::Op op, SpirvId type, const Encoded& arguments) {
    const auto [entry, is_new] = known_.try_emplace({op, type, arguments}, id_bound_);
    if (is_new) encode(words_, op, type, new_id(), arguments);
    return entry->second;
}

}  // namespace rparticle
