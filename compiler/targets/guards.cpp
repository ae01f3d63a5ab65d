#include "targets/guards.h"

#include <glslang/SPIRV/GLSL.std.450.h>

#include <algorithm>
#include <map>
#include <set>

#include "targets/declarations.h"

namespace rparticle {
namespace {

class Guard {
public:
    explicit Guard(SpirvId id_bound) : declarations_(id_bound) {}

    [[nodiscard]] const Declarations& declarations() const { return declarations_; }

    void note(const SpirvInstruction& instruction) {
        if (instruction.result != 0) definitions_[instruction.result] = &instruction;
        if (instruction.op == spv::OpExtInstImport) library_ = instruction.result;
        declarations_.note(instruction);
    }

    void add_function(std::span<const SpirvInstruction> function, bool is_guarded, Encoded& out) {
        std::set<SpirvId> exits;
        SpirvId block = 0;
        for (size_t i = 0; i < function.size(); ++i) {
            const SpirvInstruction& instruction = function[i];
            Encoded arguments(instruction.arguments.begin(), instruction.arguments.end());
            if (instruction.op == spv::OpLabel) block = instruction.result;
            const spv::Op op = is_guarded ? settle(instruction, arguments, out) : instruction.op;
            if (is_guarded && instruction.op == spv::OpLoopMerge) {
                // glslang gives every loop a header that does nothing but go on to the test or the body.
                const SpirvId has_turns = take_turn(out);
                encode(out, spv::OpLoopMerge, 0, 0, arguments);
                encode(out, spv::OpBranchConditional, 0, 0,
                       Encoded{has_turns, function[++i].arguments[0], arguments[0]});
                exits.insert(arguments[0]);
            } else if (instruction.op == spv::OpUnreachable && exits.contains(block)) {
                return_zero(function.front().type, out);
            } else {
                encode(out, op, instruction.type, instruction.result, arguments);
            }
        }
    }

private:
    [[nodiscard]] const SpirvInstruction& definition(SpirvId id) const { return *definitions_.at(id); }
    [[nodiscard]] const SpirvInstruction& type_of(SpirvId id) const { return definition(definition(id).type); }

    SpirvId declare(spv::Op op, SpirvId type, const Encoded& arguments) {
        return declarations_.declare(op, type, arguments);
    }

    SpirvId compute(Encoded& out, spv::Op op, SpirvId type, const Encoded& arguments) {
        const SpirvId result = declarations_.new_id();
        encode(out, op, type, result, arguments);
        return result;
    }

    /// Returns the operation that takes the instruction's place, with `arguments`.
    spv::Op settle(const SpirvInstruction& instruction, Encoded& arguments, Encoded& out) {
        const SpirvId type = instruction.type;
        switch (instruction.op) {
            case spv::OpAccessChain: clamp_chain(arguments, out); break;
            case spv::OpVectorExtractDynamic: clamp(arguments[1], type_of(arguments[0]), out); break;
            case spv::OpVariable:
                if (arguments.size() == 1)
                    arguments = Encoded{arguments[0], declare(spv::OpConstantNull, definition(type).arguments[1], {})};
                break;
            case spv::OpUndef: arguments = Encoded{declare(spv::OpConstantNull, type, {})}; return spv::OpCopyObject;
            case spv::OpSMod:
                arguments[1] =
                    compute(out, spv::OpIMul, type, {arguments[1], compute(out, spv::OpSDiv, type, arguments)});
                return spv::OpISub;
            case spv::OpExtInst:
                if (arguments[1] == GLSLstd450Pow)
                    arguments[2] = compute(out, spv::OpExtInst, type, {library_, GLSLstd450FAbs, arguments[2]});
                break;
            default: break;
        }
        return instruction.op;
    }

    SpirvId take_turn(Encoded& out) {
        const SpirvId integer = declare(spv::OpTypeInt, 0, {32, 1});
        const auto constant = [&](uint32_t value) { return declare(spv::OpConstant, integer, {value}); };
        const SpirvId pointer = declare(spv::OpTypePointer, 0, {spv::StorageClassPrivate, integer});
        const SpirvId counter = declare(spv::OpVariable, pointer, {spv::StorageClassPrivate, constant(max_loop_turns)});
        const SpirvId turns = compute(out, spv::OpLoad, integer, {counter});
        encode(out, spv::OpStore, 0, 0, Encoded{counter, compute(out, spv::OpISub, integer, {turns, constant(1)})});
        return compute(out, spv::OpSGreaterThan, declare(spv::OpTypeBool, 0, {}), {turns, constant(0)});
    }

    /// After a loop that had no way out, glslang has left nothing to go on with.
    void return_zero(SpirvId type, Encoded& out) {
        if (definition(type).op == spv::OpTypeVoid) {
            encode(out, spv::OpReturn, 0, 0, {});
        } else {
            encode(out, spv::OpReturnValue, 0, 0, Encoded{declare(spv::OpConstantNull, type, {})});
        }
    }

    void clamp(SpirvId& index, const SpirvInstruction& composite, Encoded& out) {
        if (definition(index).op == spv::OpConstant || composite.op == spv::OpTypeRuntimeArray) return;
        const uint32_t length =
            composite.op == spv::OpTypeArray ? definition(composite.arguments[1]).arguments[0] : composite.arguments[1];
        const SpirvId type = definition(index).type;
        const GLSLstd450 function = definition(type).arguments[1] != 0 ? GLSLstd450SClamp : GLSLstd450UClamp;
        index = compute(out, spv::OpExtInst, type,
                        {library_, function, index, declare(spv::OpConstant, type, {0}),
                         declare(spv::OpConstant, type, {length - 1})});
    }

    void clamp_chain(Encoded& arguments, Encoded& out) {
        const SpirvInstruction* type = &definition(type_of(arguments[0]).arguments[1]);
        for (SpirvId& index : std::span(arguments).subspan(1)) {
            const SpirvInstruction& outer = *type;
            type = &definition(outer.arguments[outer.op == spv::OpTypeStruct ? definition(index).arguments[0] : 0]);
            clamp(index, outer, out);
        }
    }

    Declarations declarations_;
    SpirvId library_ = 0;
    std::map<SpirvId, const SpirvInstruction*> definitions_;
};

}  // namespace

std::vector<uint32_t> add_guards(std::span<const uint32_t> spirv, const Source& source) {
    const std::vector<SpirvInstruction> instructions = parse_spirv(spirv);
    Guard guard(spirv[spirv_id_bound_word]);
    for (const SpirvInstruction& instruction : instructions) guard.note(instruction);

    Encoded out(spirv.begin(), spirv.begin() + spirv_header_words);
    auto at = instructions.begin();
    for (; at->op != spv::OpFunction && (at->op != spv::OpLine || at[1].op != spv::OpFunction); ++at)
        encode(out, at->op, at->type, at->result, at->arguments);
    Encoded functions;
    while (at != instructions.end()) {
        const auto end = std::ranges::find(at, instructions.end(), spv::OpFunctionEnd, &SpirvInstruction::op) + 1;
        const std::span<const SpirvInstruction> function(
            std::ranges::find(at, end, spv::OpFunction, &SpirvInstruction::op), end);
        const auto is_users = [&](const SpirvInstruction& line) {
            return line.op == spv::OpLine && source.origin_of(line.line).is_users;
        };
        guard.add_function(function, std::ranges::any_of(at, end, is_users), functions);
        at = end;
    }
    out.insert(out.end(), guard.declarations().words().begin(), guard.declarations().words().end());
    out.insert(out.end(), functions.begin(), functions.end());
    out[spirv_id_bound_word] = guard.declarations().id_bound();
    return out;
}

}  // namespace rparticle
