#include "targets/vector_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace rparticle {

using rpfx::Instruction;
using rpfx::Op;
using rpfx::OpRole;

namespace {

constexpr uint32_t least_work_to_skip = 4;

/// For each instruction that opens or closes a branch or loop, the other end.
std::vector<uint32_t> find_partners(const std::vector<Instruction>& code) {
    std::vector<uint32_t> partners(code.size());
    std::vector<uint32_t> open;
    for (uint32_t i = 0; i < code.size(); ++i) {
        if (code[i].op == Op::If || code[i].op == Op::Loop) open.push_back(i);
        if (code[i].op != Op::EndIf && code[i].op != Op::EndLoop) continue;
        partners[partners[i] = open.back()] = i;
        open.pop_back();
    }
    return partners;
}

/// How many live instructions before each one are run for every lane.
std::vector<uint32_t> count_lane_work(const VectorProgram& program, const std::vector<bool>& live) {
    const uint32_t written = program.buffers(OpRole::Writes);
    std::vector<bool> uniform;
    std::vector<uint32_t> work = {0};
    for (const Instruction& instruction : program.instructions) {
        const bool counts = live[uniform.size()];
        uniform.push_back(
            keeps_uniform(instruction, written) &&
            std::ranges::all_of(operands_of(instruction), [&](uint32_t operand) -> bool { return uniform[operand]; }));
        work.push_back(work.back() + (counts && !uniform.back() ? 1 : 0));
    }
    return work;
}

}  // namespace

Dependencies::Dependencies(const VectorProgram& program) : program_(program), indirect_(program.instructions.size()) {
    const std::vector<Instruction>& code = program.instructions;
    const std::vector<uint32_t> partners = find_partners(code);
    std::vector<uint32_t> loops;
    // The first load of a local word depends on every store of one, and the other loads on it.
    const auto first_local_load =
        static_cast<uint32_t>(std::ranges::find(code, Op::LoadLocal, &Instruction::op) - code.begin());
    for (uint32_t i = 0; i < code.size(); ++i) {
        const Op op = code[i].op;
        if (!loops.empty() && op != Op::Constant)
            indirect_[i].insert(indirect_[i].end(), {loops.back(), partners[loops.back()]});
        if (op == Op::Loop) loops.push_back(i);
        if (op == Op::EndLoop) loops.pop_back();
        if (op == Op::Assign) indirect_[code[i].operands[0]].push_back(i);
        if (op == Op::LoadLocal) indirect_[i].push_back(first_local_load);
        if (op == Op::StoreLocal && first_local_load < code.size()) indirect_[first_local_load].push_back(i);
    }
}

void Dependencies::mark(uint32_t root, std::vector<bool>& marked) const {
    std::vector<uint32_t> waiting = {root};
    while (!waiting.empty()) {
        const uint32_t index = waiting.back();
        waiting.pop_back();
        if (marked[index]) continue;
        marked[index] = true;
        std::ranges::copy(operands_of(program_.instructions[index]), std::back_inserter(waiting));
        std::ranges::copy(indirect_[index], std::back_inserter(waiting));
    }
}

VectorProgram prune(const VectorProgram& program) {
    const std::vector<Instruction>& code = program.instructions;
    const Dependencies dependencies(program);
    std::vector<bool> live(code.size());
    for (uint32_t i = 0; i < code.size(); ++i) {
        if (info(code[i].op).role == OpRole::Writes) dependencies.mark(i, live);
    }
    const std::vector<uint32_t> partners = find_partners(code);
    const std::vector<uint32_t> work = count_lane_work(program, live);
    for (uint32_t i = 0; i < code.size(); ++i) {
        if (code[i].op != Op::If || work[partners[i]] - work[i] < least_work_to_skip) continue;
        dependencies.mark(i, live);
        live[partners[i]] = true;
    }

    VectorProgram pruned{.local_words = program.local_words};
    std::vector<uint32_t> renamed(code.size());
    // Constants go first, where no branch can skip them.
    for (const bool constants : {true, false}) {
        for (uint32_t i = 0; i < code.size(); ++i) {
            if (!live[i] || (code[i].op == Op::Constant) != constants) continue;
            renamed[i] = static_cast<uint32_t>(pruned.instructions.size());
            Instruction& kept = pruned.instructions.emplace_back(code[i]);
            for (uint32_t k = 0; k < info(kept.op).operands; ++k) kept.operands[k] = renamed[kept.operands[k]];
        }
    }
    return pruned;
}

std::string disassemble(const VectorProgram& program) {
    constexpr std::array<const char*, rpfx::binding_count> buffer_names = {
        "groups", "instances", "state", "table", "particles", "marks", "rings", "shared", "outbox", "inbox"};
    std::string text;
    size_t depth = 0;
    for (size_t i = 0; i < program.instructions.size(); ++i) {
        const Instruction& instruction = program.instructions[i];
        const rpfx::OpInfo& about = info(instruction.op);
        if (instruction.op == Op::EndIf || instruction.op == Op::EndLoop) --depth;
        text +=
            fmt::format("{:>8} {:{}}{}", about.has_result() ? fmt::format("%{} =", i) : "", "", 2 * depth, about.name);
        if (about.has_buffer()) text += fmt::format(" {}", buffer_names.at(static_cast<size_t>(instruction.buffer)));
        for (const uint32_t operand : operands_of(instruction)) text += fmt::format(" %{}", operand);
        if (instruction.op == Op::Constant) {
            const uint32_t bits = instruction.operands[0];
            const bool small = bits < 1U << 23;
            text += small ? fmt::format(" {}", bits) : fmt::format(" {:#010x} ({})", bits, std::bit_cast<float>(bits));
        }
        text += '\n';
        if (instruction.op == Op::If || instruction.op == Op::Loop) ++depth;
    }
    return text;
}

}  // namespace rparticle
