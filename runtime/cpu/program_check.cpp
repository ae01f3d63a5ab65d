#include "cpu/program_check.h"

#include <array>

namespace rparticle::runtime {
namespace {

using rpfx::Instruction;
using rpfx::Op;

class ProgramChecker {
public:
    ProgramChecker(std::span<const Instruction> program, uint32_t local_words, uint32_t reads, uint32_t writes)
        : program_(program), local_words_(local_words), reads_(reads), writes_(writes) {}

    /// What is wrong with an instruction, or null. Call it for each in turn.
    const char* fault(uint32_t index) {
        const Instruction& instruction = program_[index];
        if (static_cast<uint32_t>(instruction.op) >= rpfx::op_count) return "is not one that this runtime knows";
        const rpfx::OpInfo& info = rpfx::info(instruction.op);
        if (static_cast<uint32_t>(instruction.buffer) >= rpfx::binding_count) return "names no buffer";
        const uint32_t allowed = info.role == rpfx::OpRole::Reads ? reads_ : writes_;
        if (info.has_buffer() && (allowed & bit(instruction.buffer)) == 0) return "uses an undeclared buffer";
        if ((instruction.op == Op::LoadLocal || instruction.op == Op::StoreLocal) && local_words_ == 0) {
            return "uses local words, of which there are none";
        }
        for (uint32_t i = 0; i < info.operands; ++i) {
            const uint32_t operand = instruction.operands[i];
            if (operand >= index || !rpfx::info(program_[operand].op).has_result()) return "has an undefined operand";
            const bool wants_variable = i == 0 && (instruction.op == Op::Read || instruction.op == Op::Assign);
            if (wants_variable != (program_[operand].op == Op::Variable)) return "misuses a variable";
        }
        return nesting_fault(instruction.op);
    }

    [[nodiscard]] bool all_closed() const { return depth_ == 0; }

private:
    const char* nesting_fault(Op op) {
        if (op == Op::If || op == Op::Loop) {
            if (depth_ == open_.size()) return "is nested too deeply";
            open_[depth_++] = op;
        } else if (op == Op::EndIf || op == Op::EndLoop) {
            if (depth_ == 0 || open_[depth_ - 1] != (op == Op::EndIf ? Op::If : Op::Loop)) return "ends nothing";
            --depth_;
        }
        return nullptr;
    }

    std::span<const Instruction> program_;
    uint32_t local_words_;
    uint32_t reads_;
    uint32_t writes_;
    std::array<Op, rpfx::max_nesting> open_{};
    uint32_t depth_ = 0;
};

}  // namespace

rp_result check_program(std::span<const Instruction> program, uint32_t local_words, uint32_t reads, uint32_t writes,
                        Errors& errors) {
    if (program.size() > rpfx::max_instructions || local_words > rpfx::max_local_words) {
        return errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: a program is too large");
    }
    ProgramChecker checker(program, local_words, reads, writes);
    for (uint32_t index = 0; index < program.size(); ++index) {
        if (const char* fault = checker.fault(index)) {
            return errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: instruction %u %s", index, fault);
        }
    }
    if (!checker.all_closed()) return errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: a branch has no end");
    return RP_OK;
}

}  // namespace rparticle::runtime
