#include "cpu/plan.h"

#include <algorithm>

namespace rparticle::runtime {

using rpfx::Instruction;
using rpfx::Op;
using rpfx::page_lanes;

namespace {

/// Leaves room in a 32 KiB level-1 cache for the rows that are streaming through.
constexpr uint32_t register_budget_bytes = 20 * 1024;
/// With fewer, going from step to step costs more than missing that cache does.
constexpr uint32_t min_chunk_pages = 4;
constexpr uint32_t max_chunk_pages = 8;
constexpr uint32_t max_lane_registers = 4096;

struct Node {
    Instruction instruction;
    Fusion fusion = Fusion::None;
    bool uniform = false;
    /// Its only user does its work.
    bool absorbed = false;
    uint32_t uses = 0;
    /// The other end of a branch or loop.
    uint32_t partner = 0;
    uint32_t last_use = 0;
    uint32_t register_index = 0;
    /// Its step, or the next one if it has none.
    uint32_t step = 0;

    [[nodiscard]] std::span<const uint32_t> operands() const {
        return std::span(instruction.operands).first(fusion == Fusion::None ? info(instruction.op).operands : 3);
    }
    [[nodiscard]] bool runs_per_lane() const {
        return !uniform && !absorbed && instruction.op != Op::EndIf && instruction.op != Op::Loop;
    }
};

void run_steps(const Step* step, const Step* end, const Machine& machine) {
    while (step != end) step = step->run(step, machine);
}

}  // namespace

class Planner {
public:
    explicit Planner(std::span<Node> nodes) : nodes_(nodes) {}

    /// False if a row's base is not uniform.
    bool classify(uint32_t writes) {
        std::array<uint32_t, rpfx::max_nesting> open{};
        uint32_t depth = 0;
        for (uint32_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            const Op op = node.instruction.op;
            node.uniform = keeps_uniform(node.instruction, writes);
            for (const uint32_t operand : node.operands()) {
                node.uniform = node.uniform && nodes_[operand].uniform;
                ++nodes_[operand].uses;
            }
            if ((op == Op::LoadRow || op == Op::StoreRow) && !nodes_[node.operands()[0]].uniform) return false;
            if (op == Op::If || op == Op::Loop) open[depth++] = index;
            if (op == Op::EndIf || op == Op::EndLoop) {
                node.partner = open[--depth];
                nodes_[node.partner].partner = index;
            }
        }
        return true;
    }

    void fuse() {
        uint32_t block_start = 0;
        for (uint32_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            const Op op = node.instruction.op;
            if (info(op).role == rpfx::OpRole::Control) block_start = index;
            if (op != Op::FAdd && op != Op::FSub) continue;
            for (uint32_t side = 0; side < 2 && node.fusion == Fusion::None; ++side) {
                const uint32_t operand = node.instruction.operands[side];
                Node& product = nodes_[operand];
                if (product.instruction.op != Op::FMul || product.uniform || product.uses != 1) continue;
                if (operand < block_start) continue;
                product.absorbed = true;
                node.instruction.operands = {product.instruction.operands[0], product.instruction.operands[1],
                                             node.instruction.operands[1 - side]};
                node.fusion = side == 0 ? Fusion::ProductMinus : Fusion::MinusProduct;
                if (op == Op::FAdd) node.fusion = Fusion::ProductPlus;
            }
        }
    }

    /// A value that a loop uses, but does not make, must last for every turn of it.
    void find_last_uses() {
        std::array<uint32_t, rpfx::max_nesting> loops{};
        uint32_t depth = 0;
        for (uint32_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            node.last_use = index;
            if (node.instruction.op == Op::Loop) loops[depth++] = index;
            for (const uint32_t operand : node.operands()) {
                const uint32_t* outermost = std::upper_bound(loops.data(), loops.data() + depth, operand);
                const uint32_t until = outermost == loops.data() + depth ? index : nodes_[*outermost].partner;
                nodes_[operand].last_use = std::max(nodes_[operand].last_use, until);
            }
            if (node.instruction.op == Op::EndLoop) --depth;
        }
    }

    /// False if there are too few. Always takes the lowest free register, which keeps the chunk in the cache.
    bool allocate_registers(std::span<uint32_t> busy_until) {
        for (uint32_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            if (node.uniform) node.register_index = group_registers_++;
            if (!node.runs_per_lane() || !info(node.instruction.op).has_result()) continue;
            const auto free = std::ranges::find_if(busy_until, [&](uint32_t until) { return until <= index; });
            if (free == busy_until.end()) return false;
            *free = node.last_use;
            node.register_index = static_cast<uint32_t>(free - busy_until.begin());
            lane_registers_ = std::max(lane_registers_, node.register_index + 1);
        }
        return true;
    }

    void write_steps(Plan& plan, HandlerLookup find_handler) {
        const uint32_t page_bytes = std::max(lane_registers_, 1U) * page_lanes * sizeof(uint32_t);
        plan.chunk_pages_ =
            std::bit_floor(std::clamp(register_budget_bytes / page_bytes, min_chunk_pages, max_chunk_pages));
        chunk_lanes_ = plan.chunk_pages_ * page_lanes;
        plan.locals_offset_ = group_registers_ * batch_groups + lane_registers_ * chunk_lanes_;
        plan.batch_steps_ = group_registers_;
        for (Node& node : nodes_) {
            node.step = node.uniform ? node.register_index : plan.batch_steps_ + plan.chunk_steps_;
            if (node.runs_per_lane()) ++plan.chunk_steps_;
        }
        for (const Node& node : nodes_) {
            if (node.uniform || node.runs_per_lane()) plan.steps_[node.step] = make_step(node, find_handler);
        }
    }

private:
    [[nodiscard]] uint32_t offset(const Node& node) const {
        return node.uniform ? node.register_index * batch_groups
                            : group_registers_ * batch_groups + node.register_index * chunk_lanes_;
    }

    Step make_step(const Node& node, HandlerLookup find_handler) const {
        const Op op = node.instruction.op;
        Step step;
        uint32_t uniform_operands = 0;
        for (uint32_t i = 0; i < node.operands().size(); ++i) {
            const Node& operand = nodes_[node.operands()[i]];
            step.operands[i] = offset(operand);
            // In a batch's steps the groups are the lanes.
            if (operand.uniform && !node.uniform) uniform_operands |= 1U << i;
        }
        step.run = find_handler(op, node.fusion, uniform_operands);
        step.result = op == Op::Assign ? step.operands[0] : offset(node);
        step.buffer = static_cast<uint32_t>(node.instruction.buffer);
        step.literal = static_cast<int32_t>(op == Op::Constant ? node.instruction.operands[0]
                                                               : nodes_[node.partner].step - node.step);
        return step;
    }

    std::span<Node> nodes_;
    uint32_t group_registers_ = 0;
    uint32_t lane_registers_ = 0;
    uint32_t chunk_lanes_ = 0;
};

rp_result Plan::build(std::span<const Instruction> program, uint32_t local_words, uint32_t writes,
                      HandlerLookup find_handler, const Allocator& allocator, Errors& errors) {
    Array<Node> nodes;
    Array<uint32_t> busy_until;
    if (!nodes.grow(allocator, program.size()) || !steps_.grow(allocator, program.size()) ||
        !busy_until.grow(allocator, max_lane_registers)) {
        return errors.out_of_memory();
    }
    for (size_t i = 0; i < program.size(); ++i) nodes[i].instruction = program[i];
    local_words_ = local_words;

    Planner planner(nodes);
    if (!planner.classify(writes)) {
        return errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: a row's base differs from lane to lane");
    }
    planner.fuse();
    planner.find_last_uses();
    if (!planner.allocate_registers(busy_until)) {
        return errors.fail(RP_ERROR_LIMIT, "a program needs more than %u values at once", max_lane_registers);
    }
    planner.write_steps(*this, find_handler);
    return RP_OK;
}

void Plan::run(const Buffers& buffers, uint32_t first, uint32_t end, uint32_t* scratch) const {
    Machine machine{
        .registers = scratch, .locals = scratch + locals_offset_, .local_words = local_words_, .buffers = buffers};
    const Step* chunk_steps = steps_.data() + batch_steps_;
    for (machine.batch_start = first; machine.batch_start < end; machine.batch_start += batch_groups) {
        machine.batch_size = std::min(batch_groups, end - machine.batch_start);
        machine.pages = 1;
        machine.lanes = machine.batch_size;
        run_steps(steps_.data(), chunk_steps, machine);

        machine.lanes = page_lanes;
        for (machine.chunk_start = 0; machine.chunk_start < machine.batch_size; machine.chunk_start += chunk_pages_) {
            machine.pages = std::min(chunk_pages_, machine.batch_size - machine.chunk_start);
            run_steps(chunk_steps, chunk_steps + chunk_steps_, machine);
        }
    }
}

}  // namespace rparticle::runtime
