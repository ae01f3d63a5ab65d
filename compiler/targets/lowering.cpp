// Control flow becomes masks. Each block runs for all lanes, its stores masked; a phi selects by the edges' masks.
#include "targets/lowering.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "targets/value_lowering.h"

namespace rparticle {

using rpfx::Op;

namespace {

/// Its mask is relative: it holds only for lanes that reached the block whose subtree the edge leaves. So a branch on
/// a uniform condition gives uniform results, even inside a branch on one that is not.
struct Edge {
    SpirvId from;
    SpirvId to;
    Word mask;
};

using Edges = std::vector<Edge>;

class FlowLowering {
public:
    explicit FlowLowering(const SpirvModule& module)
        : module_(module), tree_(module), builder_(ValueLowering::written_buffers(module)), values_(module, builder_) {}

    VectorProgram run() {
        const Word all = builder_.all_lanes();
        for (const SpirvInstruction& global : module_.globals) values_.lower(global, all);
        enter(0, {}, all);
        return builder_.take();
    }

private:
    /// Lowers a block and those it dominates, for the lanes of `mask`. Returns the edges that leave them.
    Edges enter(uint32_t index, Edges incoming, Word mask) {
        // Blocks that follow loops, and a subtree's last block if every lane gets there, go round here, not deeper.
        Edges leaving;
        while (true) {
            const SpirvBlock& block = module_.blocks[index];
            if (block.loop_merge != 0) {
                incoming = lower_loop(index, incoming, mask);
                index = module_.block_index[block.loop_merge];
                continue;
            }
            for (const SpirvInstruction& phi : block.phis) define(phi.result, choose(phi, incoming), mask);
            lower_body(block, mask, leaving);
            const std::vector<uint32_t>& children = tree_.children[index];
            if (children.empty()) return leaving;
            for (const uint32_t child : std::span(children).first(children.size() - 1)) branch_to(child, mask, leaving);
            index = children.back();
            if (std::ranges::any_of(leaving,
                                    [&](const Edge& edge) { return edge.to != module_.blocks[index].label; }) ||
                returned_) {
                branch_to(index, mask, leaving);
                return leaving;
            }
            incoming = std::exchange(leaving, {});
        }
    }

    void lower_body(const SpirvBlock& block, Word mask, Edges& leaving) {
        for (const SpirvInstruction& instruction : block.body) {
            values_.lower(instruction, mask);
            capture(instruction.result, mask);
        }
        const SpirvInstruction& end = block.terminator;
        const std::span<const uint32_t> arguments = end.arguments;
        if (end.op == spv::OpBranch) {
            leaving.push_back({block.label, arguments[0], builder_.all_lanes()});
        } else if (end.op == spv::OpBranchConditional) {
            const Word condition = values_.words(arguments[0])[0];
            leaving.push_back({block.label, arguments[1], condition});
            leaving.push_back({block.label, arguments[2], builder_.invert(condition)});
        } else if (end.op == spv::OpSwitch) {
            Word matched = builder_.constant(0);
            for (size_t i = 2; i < arguments.size(); i += 2) {
                const Word matches =
                    builder_.compute(Op::IEqual, values_.words(arguments[0])[0], builder_.constant(arguments[i]));
                leaving.push_back({block.label, arguments[i + 1], matches});
                matched = builder_.compute(Op::Or, matched, matches);
            }
            leaving.push_back({block.label, arguments[1], builder_.invert(matched)});
        } else if (end.op == spv::OpReturn) {
            if (open_loops_ > 0) throw LoweringError("a return from inside a loop");
            returned_ = true;
        }
    }

    /// Takes the edges into a block out of `pending`, and adds those that leave its subtree.
    void branch_to(uint32_t index, Word outer_mask, Edges& pending) {
        const auto taken = std::ranges::stable_partition(
            pending, [&](const Edge& edge) { return edge.to != module_.blocks[index].label; });
        const Edges incoming(taken.begin(), taken.end());
        pending.erase(taken.begin(), taken.end());
        Word relative = builder_.constant(0);
        for (const Edge& edge : incoming) relative = builder_.compute(Op::Or, relative, edge.mask);

        const Word mask = builder_.compute(Op::And, outer_mask, relative);
        builder_.append(Op::If, mask);
        const Edges leaving = enter(index, incoming, mask);
        builder_.append(Op::EndIf);
        // Where the subtree was skipped its masks are undefined, and `relative` hides them.
        for (const Edge& edge : leaving)
            pending.push_back({edge.from, edge.to, builder_.compute(Op::And, relative, edge.mask)});
    }

    /// Gives what escapes a loop a variable. Takes out, and returns, the phis that need none.
    std::set<SpirvId> arrange_captures(const SpirvBlock& header, std::vector<SpirvId>& escaping) {
        // A phi's own variable keeps it for the lanes that have left, unless an outer loop has to capture it.
        std::set<SpirvId> kept;
        for (const SpirvInstruction& phi : header.phis) {
            if (!captures_.contains(phi.result) && std::erase(escaping, phi.result) > 0) kept.insert(phi.result);
        }
        for (const SpirvId id : escaping) {
            if (!captures_.contains(id))
                captures_[id] = each(Op::Variable, Words(values_.size_of(id), builder_.constant(0)));
        }
        return kept;
    }

    /// Returns the edges into the loop's merge block.
    Edges lower_loop(uint32_t index, const Edges& incoming, Word mask) {
        const SpirvBlock& header = module_.blocks[index];
        const std::set<uint32_t> inside = blocks_of_loop(index);
        std::vector<SpirvId> escaping = find_escaping_values(inside);
        const std::set<SpirvId> kept = arrange_captures(header, escaping);
        std::map<SpirvId, Word> left_from;
        for (const uint32_t block : inside) {
            if (std::ranges::count(module_.blocks[block].successors(), header.loop_merge) == 0) continue;
            left_from[module_.blocks[block].label] = builder_.append(Op::Variable, builder_.constant(0));
        }
        if (left_from.empty()) throw LoweringError("a loop that never ends");
        std::vector<Words> carried;
        carried.reserve(header.phis.size());
        for (const SpirvInstruction& phi : header.phis) carried.push_back(each(Op::Variable, choose(phi, incoming)));
        const Word running = builder_.append(Op::Variable, mask);

        builder_.append(Op::Loop);
        ++open_loops_;
        const Word active = builder_.append(Op::Read, running);
        for (size_t i = 0; i < carried.size(); ++i) define(header.phis[i].result, each(Op::Read, carried[i]), active);
        Edges leaving;
        lower_body(header, active, leaving);
        for (const uint32_t child : tree_.children[index]) branch_to(child, active, leaving);

        Word again = builder_.constant(0);
        for (const Edge& edge : leaving) {
            const Word taken = builder_.compute(Op::And, active, edge.mask);
            if (edge.to != header.label) {
                builder_.append(Op::Assign, left_from.at(edge.from), builder_.all_lanes(), taken);
                continue;
            }
            // In the others, lanes that have left may carry anything: what they take with them has been captured.
            for (size_t i = 0; i < carried.size(); ++i)
                assign(carried[i], choose(header.phis[i], {edge}),
                       kept.contains(header.phis[i].result) ? taken : builder_.all_lanes());
            again = builder_.compute(Op::Or, again, taken);
        }
        assign({running}, {again}, builder_.all_lanes());
        builder_.append(Op::EndLoop, again);
        --open_loops_;

        for (const SpirvId id : escaping) values_.words(id) = each(Op::Read, captures_.at(id));
        for (size_t i = 0; i < carried.size(); ++i) {
            if (kept.contains(header.phis[i].result)) values_.words(header.phis[i].result) = each(Op::Read, carried[i]);
        }
        Edges exits;
        for (const auto& [from, variable] : left_from)
            exits.push_back({from, header.loop_merge, builder_.append(Op::Read, variable)});
        return exits;
    }

    [[nodiscard]] std::set<uint32_t> blocks_of_loop(uint32_t header) const {
        std::set<uint32_t> inside;
        std::vector<uint32_t> waiting = {header};
        while (!waiting.empty()) {
            const uint32_t block = waiting.back();
            waiting.pop_back();
            if (module_.blocks[block].label == module_.blocks[header].loop_merge || !inside.insert(block).second)
                continue;
            for (const SpirvId next : module_.blocks[block].successors()) waiting.push_back(module_.block_index[next]);
        }
        return inside;
    }

    /// Lanes leave a loop at different turns, so a value that is used after it has to be kept in a variable.
    [[nodiscard]] std::vector<SpirvId> find_escaping_values(const std::set<uint32_t>& inside) const {
        std::vector<SpirvId> escaping;
        std::vector<bool> is_used_outside(module_.types.size());
        for (uint32_t index = 0; index < module_.blocks.size(); ++index) {
            const bool is_inside = inside.contains(index);
            const auto note = [&](const SpirvInstruction& instruction) {
                if (is_inside) return escaping.push_back(instruction.result);
                for (const SpirvId used : instruction.used_ids) is_used_outside[used] = true;
            };
            std::ranges::for_each(module_.blocks[index].phis, note);
            std::ranges::for_each(module_.blocks[index].body, note);
            note(module_.blocks[index].terminator);
        }
        std::erase_if(escaping, [&](SpirvId id) { return !is_used_outside[id]; });
        return escaping;
    }

    Words choose(const SpirvInstruction& phi, const Edges& incoming) {
        Words chosen;
        for (const Edge& edge : incoming) {
            size_t at = 0;
            while (phi.arguments[at + 1] != edge.from) at += 2;
            const Words& value = values_.words(phi.arguments[at]);
            if (chosen.empty()) chosen = value;
            for (size_t i = 0; i < value.size(); ++i)
                chosen[i] = builder_.compute(Op::Select, edge.mask, value[i], chosen[i]);
        }
        return chosen;
    }

    void define(SpirvId id, Words value, Word mask) {
        values_.words(id) = std::move(value);
        capture(id, mask);
    }

    void capture(SpirvId id, Word mask) {
        if (const auto found = captures_.find(id); found != captures_.end())
            assign(found->second, values_.words(id), mask);
    }

    void assign(const Words& variables, const Words& value, Word mask) {
        for (size_t i = 0; i < value.size(); ++i) builder_.append(Op::Assign, variables[i], value[i], mask);
    }

    Words each(Op op, Words words) {
        for (Word& word : words) word = builder_.append(op, word);
        return words;
    }

    const SpirvModule& module_;
    BlockTree tree_;
    ProgramBuilder builder_;
    ValueLowering values_;
    std::map<SpirvId, Words> captures_;
    int open_loops_ = 0;
    /// Some lanes have ended, so no later block can be sure to have all of its dominator's.
    bool returned_ = false;
};

}  // namespace

VectorProgram lower(std::span<const uint32_t> spirv) {
    const SpirvModule module(spirv);
    VectorProgram program = prune(FlowLowering(module).run());
    if (program.instructions.size() > rpfx::max_instructions)
        throw LoweringError("a program this long; the limit is " + std::to_string(rpfx::max_instructions) +
                            " instructions");
    return program;
}

}  // namespace rparticle
