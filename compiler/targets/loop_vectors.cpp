#include "targets/loop_vectors.h"

#include <algorithm>
#include <map>

#include "targets/spirv_module.h"

namespace rparticle {
namespace {

bool ends_block(spv::Op op) {
    return op == spv::OpLoopMerge || op == spv::OpSelectionMerge || op == spv::OpBranch ||
           op == spv::OpBranchConditional || op == spv::OpSwitch;
}

struct Edits {
    /// By the id of the phi that they replace.
    std::map<SpirvId, Encoded> scalar_phis;
    /// These two by the block's label.
    std::map<SpirvId, Encoded> after_phis;
    std::map<SpirvId, Encoded> before_branch;
    SpirvId next_id = 0;

    void split(const SpirvInstruction& phi, SpirvId block, SpirvId scalar_type, uint32_t components) {
        Encoded scalars;
        for (uint32_t component = 0; component < components; ++component) {
            Encoded sources(phi.arguments.begin(), phi.arguments.end());
            for (size_t i = 0; i < sources.size(); i += 2) {
                encode(before_branch[sources[i + 1]], spv::OpCompositeExtract, scalar_type, next_id,
                       Encoded{sources[i], component});
                sources[i] = next_id++;
            }
            scalars.push_back(next_id++);
            encode(scalar_phis[phi.result], spv::OpPhi, scalar_type, scalars.back(), sources);
        }
        encode(after_phis[block], spv::OpCompositeConstruct, phi.type, phi.result, scalars);
    }
};

Edits plan_edits(const std::vector<SpirvInstruction>& instructions, SpirvId id_bound) {
    Edits edits{.next_id = id_bound};
    std::map<SpirvId, std::span<const uint32_t>> vector_types;
    std::vector<const SpirvInstruction*> vector_phis;
    SpirvId block = 0;
    for (const SpirvInstruction& instruction : instructions) {
        if (instruction.op == spv::OpTypeVector) vector_types[instruction.result] = instruction.arguments;
        if (instruction.op == spv::OpPhi && vector_types.contains(instruction.type))
            vector_phis.push_back(&instruction);
        if (instruction.op == spv::OpLabel) {
            block = instruction.result;
            vector_phis.clear();
        }
        if (instruction.op != spv::OpLoopMerge) continue;
        for (const SpirvInstruction* phi : vector_phis)
            edits.split(*phi, block, vector_types[phi->type][0], vector_types[phi->type][1]);
    }
    return edits;
}

}  // namespace

std::vector<uint32_t> split_loop_vectors(std::span<const uint32_t> spirv) {
    const auto may_start_loop = [](uint32_t word) {
        return word > spv::OpCodeMask && (word & spv::OpCodeMask) == spv::OpLoopMerge;
    };
    if (std::ranges::none_of(spirv, may_start_loop)) return {spirv.begin(), spirv.end()};
    const std::vector<SpirvInstruction> instructions = parse_spirv(spirv);
    Edits edits = plan_edits(instructions, spirv[spirv_id_bound_word]);
    Encoded out(spirv.begin(), spirv.begin() + spirv_header_words);
    out[spirv_id_bound_word] = edits.next_id;
    const auto take = [&](std::map<SpirvId, Encoded>& from, SpirvId id) {
        const auto taken = from.extract(id);
        if (taken) out.insert(out.end(), taken.mapped().begin(), taken.mapped().end());
        return !taken.empty();
    };
    SpirvId block = 0;
    for (const SpirvInstruction& instruction : instructions) {
        if (instruction.op != spv::OpPhi) take(edits.after_phis, block);
        if (ends_block(instruction.op)) take(edits.before_branch, block);
        if (instruction.op == spv::OpLabel) block = instruction.result;
        if (!take(edits.scalar_phis, instruction.result))
            encode(out, instruction.op, instruction.type, instruction.result, instruction.arguments);
    }
    return out;
}

}  // namespace rparticle
