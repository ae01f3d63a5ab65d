#include "targets/call_copies.h"

#include <algorithm>

#include "targets/spirv_module.h"

namespace rparticle {
namespace {

class CopyRemover {
public:
    explicit CopyRemover(std::span<const uint32_t> spirv)
        : code_(parse_spirv(spirv)), ids_(spirv[spirv_id_bound_word]), removed_(code_.size()) {
        SpirvId function = 0;
        for (size_t at = 0; at < code_.size(); ++at) {
            const SpirvInstruction& instruction = code_[at];
            if (instruction.op == spv::OpFunction) function = instruction.result;
            if (instruction.op == spv::OpFunctionParameter) ids_[function].parameters.push_back(instruction.result);
            if (instruction.op == spv::OpStore) ids_[root_of(instruction.arguments[0])].is_written = true;
            // Such as modf(), which writes through a pointer.
            if (instruction.op == spv::OpExtInst) {
                for (const SpirvId used : instruction.used_ids) ids_[root_of(used)].is_written = true;
            }
            ids_[instruction.result].made_at = at;
            if (function == 0) continue;
            for (const SpirvId used : instruction.used_ids) ids_[used].used_at.push_back(at);
        }
    }

    void write(Encoded& out) {
        std::vector<Encoded> calls(code_.size());
        for (size_t at = 0; at < code_.size(); ++at) {
            if (code_[at].op == spv::OpFunctionCall) calls[at] = without_copies(at);
        }
        for (size_t at = 0; at < code_.size(); ++at) {
            const SpirvInstruction& instruction = code_[at];
            if (!removed_[at])
                encode(out, instruction.op, instruction.type, instruction.result,
                       calls[at].empty() ? instruction.arguments : calls[at]);
        }
    }

private:
    struct Id {
        size_t made_at = 0;
        std::vector<size_t> used_at;
        std::vector<SpirvId> parameters;
        bool is_written = false;
    };

    [[nodiscard]] const SpirvInstruction& maker(SpirvId id) const { return code_[ids_[id].made_at]; }

    [[nodiscard]] SpirvId root_of(SpirvId pointer) const {
        return maker(pointer).op == spv::OpAccessChain ? root_of(maker(pointer).arguments[0]) : pointer;
    }

    [[nodiscard]] bool is_local(SpirvId id) const {
        return maker(id).op == spv::OpFunctionParameter ||
               (maker(id).op == spv::OpVariable && maker(id).arguments[0] == spv::StorageClassFunction);
    }

    /// The whole local variable that was copied into an argument just before the call, or 0.
    [[nodiscard]] SpirvId source_of(SpirvId argument, size_t call) const {
        const std::vector<size_t>& uses = ids_[argument].used_at;
        if (maker(argument).op != spv::OpVariable || uses.size() < 2 || uses[1] != call ||
            code_[uses[0]].op != spv::OpStore)
            return 0;
        const SpirvInstruction& load = maker(code_[uses[0]].arguments[1]);
        if (load.op != spv::OpLoad || !is_local(load.arguments[0]) || ids_[load.result].used_at.size() != 1) return 0;
        const SpirvId source = load.arguments[0];
        for (size_t at = ids_[load.result].made_at; at < call; ++at) {
            const spv::Op op = code_[at].op;
            if (op == spv::OpLabel || op == spv::OpFunctionCall || op == spv::OpExtInst ||
                (op == spv::OpStore && root_of(code_[at].arguments[0]) == source))
                return 0;
        }
        return source;
    }

    /// Removes the copy back to the source, if that is all that becomes of the argument.
    bool remove_copy_back(SpirvId argument, SpirvId source) {
        const std::vector<size_t>& uses = ids_[argument].used_at;
        if (uses.size() != 3 || code_[uses[2]].op != spv::OpLoad) return false;
        const std::vector<size_t>& stores = ids_[code_[uses[2]].result].used_at;
        if (stores.size() != 1 || code_[stores[0]].op != spv::OpStore || code_[stores[0]].arguments[0] != source)
            return false;
        removed_[uses[2]] = removed_[stores[0]] = true;
        return true;
    }

    Encoded without_copies(size_t call) {
        Encoded arguments(code_[call].arguments.begin(), code_[call].arguments.end());
        Encoded sources(arguments.size());
        for (size_t i = 1; i < arguments.size(); ++i) sources[i] = source_of(arguments[i], call);
        for (size_t i = 1; i < arguments.size(); ++i) {
            if (sources[i] == 0 || std::ranges::count(sources, sources[i]) > 1) continue;
            const std::vector<size_t>& uses = ids_[arguments[i]].used_at;
            const bool only_read = uses.size() == 2 && !ids_[ids_[arguments[0]].parameters[i - 1]].is_written;
            if (!only_read && !remove_copy_back(arguments[i], sources[i])) continue;
            removed_[uses[0]] = removed_[ids_[code_[uses[0]].arguments[1]].made_at] = true;
            arguments[i] = sources[i];
        }
        return arguments;
    }

    std::vector<SpirvInstruction> code_;
    std::vector<Id> ids_;
    std::vector<bool> removed_;
};

}  // namespace

std::vector<uint32_t> remove_call_copies(std::span<const uint32_t> spirv) {
    Encoded out(spirv.begin(), spirv.begin() + spirv_header_words);
    CopyRemover(spirv).write(out);
    return out;
}

}  // namespace rparticle
