#include "targets/spirv_module.h"

#include <algorithm>
#include <functional>

#include "targets/lowering.h"

namespace rparticle {
namespace {

constexpr uint32_t max_value_words = 1U << 16;

/// How many ids an image instruction has before its operand mask; 0 for any other.
size_t ids_before_mask(spv::Op op) {
    switch (op) {
        case spv::OpImageSampleImplicitLod:
        case spv::OpImageSampleExplicitLod:
        case spv::OpImageSampleProjImplicitLod:
        case spv::OpImageSampleProjExplicitLod:
        case spv::OpImageFetch:
        case spv::OpImageRead: return 2;
        default: return op >= spv::OpImageSampleDrefImplicitLod && op <= spv::OpImageWrite ? 3 : 0;
    }
}

std::span<const SpirvId> ids_among(spv::Op op, std::span<const uint32_t> arguments) {
    const auto first = [&](size_t count) { return arguments.first(std::min(count, arguments.size())); };
    const auto after = [&](size_t count) { return arguments.subspan(first(count).size()); };
    switch (op) {
        case spv::OpTypeInt:
        case spv::OpTypeFloat:
        case spv::OpConstant:
        case spv::OpSpecConstant: return {};
        case spv::OpTypeVector:
        case spv::OpTypeMatrix:
        case spv::OpTypeImage:
        case spv::OpLoad:
        case spv::OpArrayLength:
        case spv::OpCompositeExtract:
        case spv::OpSelectionMerge: return first(1);
        case spv::OpStore:
        case spv::OpVectorShuffle:
        case spv::OpCompositeInsert:
        case spv::OpLoopMerge:
        case spv::OpSwitch: return first(2);
        case spv::OpBranchConditional: return first(3);
        case spv::OpTypePointer:
        case spv::OpVariable:
        case spv::OpFunction:
        case spv::OpSpecConstantOp: return after(1);
        case spv::OpExtInst: return after(2);
        default:
            if (op < spv::OpTypeVoid || op == spv::OpDecorate || op == spv::OpMemberDecorate) return {};
            return ids_before_mask(op) > 0 ? first(ids_before_mask(op)) : arguments;
    }
}

std::vector<uint32_t> reverse_post_order(const SpirvModule& module) {
    std::vector<uint32_t> order;
    std::vector<bool> seen(module.blocks.size());
    const std::function<void(uint32_t)> visit = [&](uint32_t block) {
        if (seen[block]) return;
        seen[block] = true;
        for (const SpirvId next : module.blocks[block].successors()) visit(module.block_index[next]);
        order.push_back(block);
    };
    visit(0);
    std::ranges::reverse(order);
    return order;
}

}  // namespace

void encode(Encoded& out, spv::Op op, SpirvId type, SpirvId result, std::span<const uint32_t> arguments) {
    const size_t start = out.size();
    out.push_back(op);
    if (type != 0) out.push_back(type);
    if (result != 0) out.push_back(result);
    out.insert(out.end(), arguments.begin(), arguments.end());
    out[start] |= static_cast<uint32_t>(out.size() - start) << spv::WordCountShift;
}

std::vector<SpirvInstruction> parse_spirv(std::span<const uint32_t> words) {
    words = words.subspan(std::min(spirv_header_words, words.size()));
    std::vector<SpirvInstruction> instructions;
    instructions.reserve(words.size() / 3);
    uint32_t line = 0;
    while (!words.empty()) {
        const auto op = static_cast<spv::Op>(words[0] & spv::OpCodeMask);
        const size_t length = words[0] >> spv::WordCountShift;
        bool has_result = false;
        bool has_type = false;
        spv::HasResultAndType(op, &has_result, &has_type);
        const size_t skipped = 1 + (has_type ? 1 : 0) + (has_result ? 1 : 0);
        if (length < skipped || length > words.size()) throw LoweringError("malformed SPIR-V");
        const std::span<const uint32_t> arguments = words.subspan(skipped, length - skipped);
        if (op == spv::OpLine && arguments.size() > 1) line = arguments[1];
        instructions.push_back({op, has_type ? words[1] : 0, has_result ? words[skipped - 1] : 0, arguments,
                                ids_among(op, arguments), line});
        words = words.subspan(length);
    }
    return instructions;
}

bool SpirvInstruction::names_value(size_t argument) const {
    if (const size_t mask = ids_before_mask(op)) return argument != mask;
    return !used_ids.empty() && &arguments[argument] >= &used_ids.front() && &arguments[argument] <= &used_ids.back();
}

std::vector<SpirvId> SpirvBlock::successors() const {
    const std::span<const uint32_t> arguments = terminator.arguments;
    if (terminator.op == spv::OpBranch) return {arguments[0]};
    if (terminator.op == spv::OpBranchConditional) return {arguments[1], arguments[2]};
    std::vector<SpirvId> labels;
    for (size_t i = 1; i < arguments.size() && terminator.op == spv::OpSwitch; i += 2) labels.push_back(arguments[i]);
    return labels;
}

SpirvModule::SpirvModule(std::span<const uint32_t> words) {
    const uint32_t id_bound = words[spirv_id_bound_word];
    types.resize(id_bound);
    type_of.resize(id_bound);
    bindings.resize(id_bound);
    built_ins.resize(id_bound);
    block_index.resize(id_bound);
    std::vector<uint32_t> scalars(id_bound);
    for (const SpirvInstruction& instruction : parse_spirv(words)) add(instruction, scalars);
}

void SpirvModule::add(const SpirvInstruction& instruction, std::vector<uint32_t>& scalars) {
    const std::span<const uint32_t> arguments = instruction.arguments;
    if (instruction.op == spv::OpLine || instruction.op == spv::OpNoLine) return;
    type_of[instruction.result] = instruction.type;
    if (instruction.op == spv::OpConstant) scalars[instruction.result] = arguments[0];
    if (instruction.op == spv::OpDecorate) {
        if (arguments[1] == spv::DecorationBinding) bindings[arguments[0]] = arguments[2];
        if (arguments[1] == spv::DecorationBuiltIn) built_ins[arguments[0]] = static_cast<spv::BuiltIn>(arguments[2]);
    } else if (instruction.op >= spv::OpTypeVoid && instruction.op <= spv::OpTypeFunction) {
        add_type(instruction, scalars);
    } else if (instruction.op == spv::OpLabel) {
        block_index[instruction.result] = static_cast<uint32_t>(blocks.size());
        blocks.push_back({.label = instruction.result});
    } else if (instruction.op == spv::OpFunction) {
        if (!blocks.empty()) throw LoweringError("a function that cannot be inlined");
    } else if (!blocks.empty()) {
        add_to_block(instruction);
    } else if (instruction.type != 0) {
        globals.push_back(instruction);
    }
}

void SpirvModule::add_type(const SpirvInstruction& instruction, const std::vector<uint32_t>& scalars) {
    const std::span<const uint32_t> arguments = instruction.arguments;
    SpirvType& type = types[instruction.result];
    type = {.op = instruction.op, .parts = {instruction.used_ids.begin(), instruction.used_ids.end()}};
    uint64_t words = 1;
    switch (instruction.op) {
        case spv::OpTypeInt:
        case spv::OpTypeFloat:
            if (arguments[0] != 32) type.fault = "numbers of other than 32 bits";
            break;
        case spv::OpTypeVector:
        case spv::OpTypeMatrix: words = uint64_t{types[arguments[0]].words} * arguments[1]; break;
        case spv::OpTypeArray: words = uint64_t{types[arguments[0]].words} * scalars[arguments[1]]; break;
        case spv::OpTypeStruct:
            words = 0;
            for (const SpirvId member : type.parts) words += types[member].words;
            break;
        default: break;
    }
    if (words > max_value_words) type.fault = "an array this large";
    for (const SpirvId part : type.parts) type.fault = type.fault != nullptr ? type.fault : types[part].fault;
    type.words = type.fault == nullptr ? static_cast<uint32_t>(words) : 1;
}

void SpirvModule::add_to_block(const SpirvInstruction& instruction) {
    SpirvBlock& block = blocks.back();
    switch (instruction.op) {
        case spv::OpPhi: block.phis.push_back(instruction); break;
        case spv::OpLoopMerge: block.loop_merge = instruction.arguments[0]; break;
        case spv::OpSelectionMerge:
        case spv::OpFunctionEnd: break;
        case spv::OpBranch:
        case spv::OpBranchConditional:
        case spv::OpSwitch:
        case spv::OpReturn:
        case spv::OpUnreachable: block.terminator = instruction; break;
        default: block.body.push_back(instruction);
    }
}

BlockTree::BlockTree(const SpirvModule& module) : children(module.blocks.size()) {
    const std::vector<uint32_t> order = reverse_post_order(module);
    constexpr uint32_t none = ~0U;
    std::vector<uint32_t> rank(module.blocks.size(), none);
    for (uint32_t i = 0; i < order.size(); ++i) rank[order[i]] = i;

    // Structured control flow is reducible, so one sweep over the forward edges finds the dominators.
    std::vector<uint32_t> dominator(module.blocks.size(), none);
    std::vector<bool> is_loop_merge(module.blocks.size());
    for (const uint32_t block : order) {
        if (module.blocks[block].loop_merge != 0)
            is_loop_merge[module.block_index[module.blocks[block].loop_merge]] = true;
        if (block != 0 && !is_loop_merge[block]) children[dominator[block]].push_back(block);
        for (const SpirvId label : module.blocks[block].successors()) {
            const uint32_t next = module.block_index[label];
            if (rank[next] <= rank[block]) continue;
            uint32_t& common = dominator[next];
            for (uint32_t other = block; common != none && common != other;) {
                uint32_t& deeper = rank[common] > rank[other] ? common : other;
                deeper = dominator[deeper];
            }
            if (common == none) common = block;
        }
    }
}

}  // namespace rparticle
