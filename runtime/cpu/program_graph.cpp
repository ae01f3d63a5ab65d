#include "cpu/program_graph.h"

#include <algorithm>

#include "rpfx/patterns.h"

namespace rparticle::runtime {

using rpfx::Instruction;
using rpfx::Op;

namespace {

struct Pairing {
    Op inner;
    Op outer;
    bool commutes;
    Fusion fusion;
};

constexpr std::array<Pairing, 6> pairings = {{
    {Op::FMul, Op::FMul, true, Fusion::ProductTimes},
    {Op::FSub, Op::FMul, true, Fusion::DifferenceTimes},
    {Op::FMax, Op::FMin, false, Fusion::Clamp},
    {Op::ShiftRight, Op::Xor, true, Fusion::ShiftXor},
    {Op::Xor, Op::IMul, true, Fusion::XorTimes},
    {Op::Xor, Op::And, true, Fusion::XorAnd},
}};

/// A masked form adds one level.
using Nesting = std::array<uint32_t, rpfx::max_nesting + 1>;

void absorb(Node& outer, uint32_t side, Node& inner, Fusion fusion) {
    outer.fused_operands = {inner.operands()[0], inner.operands()[1], outer.operands()[1 - side]};
    outer.fusion = fusion;
    inner.uses = 0;
}

bool can_absorb(const Node& outer, const Node& inner) {
    return inner.uses == 1 && !inner.is_uniform && inner.block == outer.block;
}

/// A product's factors with one that is not uniform first, if there is one.
std::optional<std::pair<uint32_t, uint32_t>> factors_of(const Node& product, std::span<const Node> nodes) {
    const uint32_t a = product.operands()[0];
    const uint32_t b = product.operands()[1];
    if (nodes[a].is_uniform && nodes[b].is_uniform) return std::nullopt;
    return nodes[a].is_uniform ? std::pair(b, a) : std::pair(a, b);
}

/// Dot and cross products, and blends.
void fuse_products(Node& node, std::span<Node> nodes) {
    if (node.fusion != Fusion::ProductPlus && node.fusion != Fusion::ProductMinus) return;
    Node& inner = nodes[node.operands()[2]];
    if (inner.op() != Op::FMul || !can_absorb(node, inner)) return;
    const auto first = factors_of(node, nodes);
    const auto second = factors_of(inner, nodes);
    if (!first || !second) return;
    node.fused_operands = {first->first, first->second, second->first, second->second};
    node.fusion = node.fusion == Fusion::ProductPlus ? Fusion::ProductsPlus : Fusion::ProductsMinus;
    inner.uses = 0;
}

void fuse_sum(Node& node, std::span<Node> nodes) {
    const uint32_t sides = node.op() == Op::FAdd ? 2 : node.op() == Op::FSub ? 1 : 0;
    for (uint32_t side = 0; side < sides && node.fusion == Fusion::None; ++side) {
        Node& inner = nodes[node.operands()[side]];
        if (inner.fusion != Fusion::ProductPlus || !can_absorb(node, inner)) continue;
        const auto factors = factors_of(inner, nodes);
        if (!factors) continue;
        node.fused_operands = {factors->first, factors->second, inner.operands()[2], node.operands()[1 - side]};
        node.fusion = node.op() == Op::FAdd ? Fusion::SumPlus : Fusion::SumMinus;
        inner.uses = 0;
    }
}

void fuse_pair(Node& node, std::span<Node> nodes) {
    for (const Pairing& pairing : pairings) {
        for (uint32_t side = 0; side < (pairing.commutes ? 2U : 1U); ++side) {
            if (node.op() != pairing.outer || node.fusion != Fusion::None || node.uses == 0) break;
            Node& inner = nodes[node.instruction.operands[side]];
            if (inner.op() == pairing.inner && inner.fusion == Fusion::None && can_absorb(node, inner))
                absorb(node, side, inner, pairing.fusion);
        }
    }
}

}  // namespace

bool classify(std::span<const Instruction> program, std::span<Node> nodes) {
    const uint32_t written = buffers_of(program, rpfx::OpRole::Writes);
    Nesting open{};
    uint32_t depth = 0;
    uint32_t block = 0;
    for (uint32_t index = 0; index < nodes.size(); ++index) {
        Node& node = nodes[index];
        node.instruction = program[index];
        node.is_uniform = keeps_uniform(node.instruction, written);
        for (const uint32_t operand : node.operands()) {
            node.is_uniform = node.is_uniform && nodes[operand].is_uniform;
            ++nodes[operand].uses;
        }
        const Op op = node.op();
        if (has_row(op) && !nodes[node.operands()[0]].is_uniform) return false;
        if (info(op).role == rpfx::OpRole::Control) block = index;
        node.block = block;
        if (op == Op::If || op == Op::Loop) open[depth++] = index;
        if (op == Op::EndIf || op == Op::EndLoop) {
            node.partner = open[--depth];
            nodes[node.partner].partner = index;
        }
    }
    return true;
}

void fuse(std::span<const Instruction> program, std::span<Node> nodes) {
    for (Node& node : nodes) {
        const auto side = fused_side(program, node.instruction, [&](uint32_t index) { return nodes[index].uses; });
        if (!side) continue;
        const Fusion difference = *side == 0 ? Fusion::ProductMinus : Fusion::MinusProduct;
        absorb(node, *side, nodes[node.instruction.operands[*side]],
               node.op() == Op::FAdd ? Fusion::ProductPlus : difference);
    }
    for (Node& node : nodes) {
        fuse_products(node, nodes);
        fuse_sum(node, nodes);
    }
    for (Node& node : nodes) fuse_pair(node, nodes);
}

uint32_t share_runs(std::span<Node> nodes) {
    Nesting ends{};
    uint32_t depth = 0;
    uint32_t slots = 0;
    for (uint32_t at = 0; at < nodes.size(); ++at) {
        Node& node = nodes[at];
        if (node.op() == Op::If || node.op() == Op::Loop) ends[depth++] = node.partner;
        if (node.op() == Op::EndIf || node.op() == Op::EndLoop) --depth;
        if ((node.op() != Op::Load && node.op() != Op::Store) || nodes[node.operands()[0]].is_uniform) continue;
        std::ranges::copy(node.operands(), node.fused_operands.begin());
        const Node& sum = nodes[node.operands()[0]];
        for (uint32_t side = 0; side < 2 && sum.op() == Op::IAdd; ++side) {
            if (!nodes[sum.operands()[side]].is_uniform) continue;
            node.fused_operands[0] = sum.operands()[1 - side];
            node.fused_operands[info(node.op()).operands] = sum.operands()[side];
            node.has_offset = true;
        }
        Node& index = nodes[node.fused_operands[0]];
        node.fusion = at < index.found_until ? Fusion::NextAccess : Fusion::FirstAccess;
        if (node.fusion == Fusion::FirstAccess) {
            index.found_slot = slots++;
            index.found_until = depth == 0 ? ~0U : ends[depth - 1];
        }
        node.runs_slot = index.found_slot;
        // The others count on it, even if nothing needs its own result.
        node.runs = node.runs || node.fusion == Fusion::FirstAccess;
    }
    return slots;
}

void find_lifetimes(std::span<Node> nodes) {
    for (size_t index = nodes.size(); index-- > 0;) {
        Node& node = nodes[index];
        node.runs = node.runs || info(node.op()).answers ||
                    (!info(node.op()).has_result() && node.op() != Op::EndIf && node.op() != Op::Loop);
        for (const uint32_t operand : node.operands()) nodes[operand].runs = nodes[operand].runs || node.runs;
    }
    // A value that a loop uses, but does not make, must last for every turn of it.
    Nesting loops{};
    uint32_t depth = 0;
    for (uint32_t index = 0; index < nodes.size(); ++index) {
        Node& node = nodes[index];
        node.last_use = index;
        if (node.op() == Op::Loop) loops[depth++] = index;
        for (const uint32_t operand : node.operands().first(node.runs ? node.operands().size() : 0)) {
            const uint32_t* outermost = std::upper_bound(loops.data(), loops.data() + depth, operand);
            const uint32_t until = outermost == loops.data() + depth ? index : nodes[*outermost].partner;
            nodes[operand].last_use = std::max(nodes[operand].last_use, until);
        }
        if (node.op() == Op::EndLoop) --depth;
    }
}

}  // namespace rparticle::runtime
