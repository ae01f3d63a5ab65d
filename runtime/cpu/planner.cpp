// Turns a vector program into steps: gives each value a place, with as few copies as it can.
#include <algorithm>

#include "cpu/plan.h"
#include "cpu/program_graph.h"
#include "rpfx/forms.h"
#include "rpfx/patterns.h"

namespace rparticle::runtime {

using rpfx::Instruction;
using rpfx::Op;
using rpfx::page_lanes;

namespace {

/// For a chunk's registers and rows. Level-1 caches have 32 KiB or more.
constexpr uint32_t chunk_budget_bytes = 30 * 1024;
/// With fewer, going from step to step costs more than missing that cache does.
constexpr uint32_t min_chunk_pages = 4;
constexpr uint32_t max_lane_registers = 4096;
constexpr uint32_t nowhere = ~0U;

/// What happens to one row of a stream.
struct RowUse {
    uint32_t stores = 0;
    uint32_t store = nowhere;
    /// The last instruction that needs what was there before the store.
    uint32_t last_read = 0;
};

}  // namespace

class Planner {
public:
    Planner(std::span<const Instruction> program, std::span<Node> nodes, Plan& plan)
        : program_(program), nodes_(nodes), plan_(plan) {}

    void find_streams() {
        for (const rpfx::Binding buffer : rpfx::paged_buffers) {
            const std::optional<rpfx::BlockRow> block = only_block(program_, buffer);
            if (!block) continue;
            for (Node& node : nodes_) {
                const auto row =
                    node.instruction.buffer == buffer ? block_row(program_, node.instruction) : std::nullopt;
                if (!row) continue;
                node.row = Location{FirstStream + plan_.stream_count_, row->offset};
                node.instruction.operands[0] = row->start;
                if (buffer == rpfx::Binding::Particles && node.op() == Op::LoadRow)
                    plan_.fetched_stream_ = plan_.stream_count_;
            }
            plan_.streams_[plan_.stream_count_++] = {static_cast<uint32_t>(buffer), block->start, block->block_words};
            plan_.largest_block_ = std::max(plan_.largest_block_, block->block_words);
            nodes_[block->start].runs = true;
        }
    }

    /// Values are read where they lie in a stream, and made where they will be stored, unless that would be too soon.
    void keep_in_rows(uint32_t area) {
        std::array<RowUse, rpfx::max_block_rows> rows{};
        const auto each = [&](Op op, auto visit) {
            for (uint32_t index = 0; index < nodes_.size(); ++index) {
                Node& node = nodes_[index];
                if (node.op() == op && node.runs && node.row && node.row->area == area)
                    visit(index, node, rows[node.row->offset / page_lanes]);
            }
        };
        each(Op::StoreRow, [](uint32_t index, Node&, RowUse& use) { use = {use.stores + 1, index}; });
        each(Op::LoadRow, [](uint32_t index, Node& load, RowUse& use) {
            load.runs = use.stores > 1 || (index < use.store && use.store < load.last_use);
            if (!load.runs) load.home = load.row;
            if (index < use.store) use.last_read = std::max(use.last_read, load.runs ? index : load.last_use);
        });
        each(Op::StoreRow, [&](uint32_t, Node& store, RowUse& use) {
            const uint32_t made_at = store.instruction.operands[1];
            Node& value = nodes_[made_at];
            if (use.stores > 1 || !is_unmasked(store) || use.last_read > made_at || value.is_uniform || !value.runs ||
                value.home || value.block != store.block)
                return;
            value.home = store.row;
            store.runs = false;
        });
    }

    /// A variable stands for its copy, unless it changes while that is in use.
    void spare_copies() {
        for (auto index = static_cast<uint32_t>(nodes_.size()); index-- > 0;) {
            Node& node = nodes_[index];
            if (node.op() != Op::Read && node.op() != Op::Assign) continue;
            Node& variable = nodes_[node.instruction.operands[0]];
            if (node.op() == Op::Assign) {
                variable.next_assign = index;
            } else if (node.runs && !node.home && variable.next_assign >= node.last_use) {
                node.runs = false;
                variable.last_use = std::max(variable.last_use, node.last_use);
            }
        }
    }

    /// False if there are too few registers. Always takes the lowest free one, which keeps the chunk in the cache.
    bool place_values(std::span<uint32_t> busy_until) {
        uint32_t constants = 0;
        for (uint32_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            if (node.op() == Op::Constant) {
                plan_.constants_[constants] = node.instruction.operands[0];
                node.home = Location{Constants, constants++};
                node.runs = false;
            }
            if (node.op() == Op::Read && !node.runs) node.home = nodes_[node.instruction.operands[0]].home;
            if (!node.runs || node.home || !info(node.op()).has_result()) continue;
            if (node.is_uniform) {
                node.home = Location{Uniforms, plan_.batch_steps_++ * batch_groups};
                continue;
            }
            const auto free = std::ranges::find_if(busy_until, [&](uint32_t until) { return until <= index; });
            if (free == busy_until.end()) return false;
            *free = node.last_use;
            const auto offset = static_cast<uint32_t>(free - busy_until.begin()) * page_lanes;
            node.home = Location{Registers, offset};
            plan_.register_words_ = std::max(plan_.register_words_, offset + page_lanes);
        }
        return true;
    }

    void write_steps(HandlerLookup find_handler, uint32_t index_runs) {
        uint32_t page_words = std::max(plan_.register_words_, page_lanes);
        runs_at_ = plan_.register_words_;
        plan_.register_words_ += (index_runs * rpfx::words_of<IndexRuns> + page_lanes - 1) / page_lanes * page_lanes;
        for (Plan::Stream& stream : std::span(plan_.streams_).first(plan_.stream_count_)) {
            stream.start = home_of(stream.start).offset;
            page_words += stream.block_words;
        }
        plan_.chunk_pages_ = std::clamp(chunk_budget_bytes / (4 * page_words), min_chunk_pages, max_chunk_pages);
        plan_.uniform_words_ = plan_.batch_steps_ * batch_groups;
        uint32_t uniforms = 0;
        for (Node& node : nodes_) {
            node.step = node.is_uniform ? uniforms : plan_.batch_steps_ + plan_.chunk_steps_;
            if (node.runs) ++(node.is_uniform ? uniforms : plan_.chunk_steps_);
        }
        for (const Node& node : nodes_) {
            if (node.runs) plan_.steps_[node.step] = make_step(node, find_handler);
        }
    }

private:
    [[nodiscard]] bool is_unmasked(const Node& node) const {
        const Instruction& mask = program_[node.instruction.operands[2]];
        return mask.op == Op::Constant && mask.operands[0] == rpfx::all_lanes;
    }

    [[nodiscard]] Location home_of(uint32_t index) const { return nodes_[index].home.value_or(Location()); }

    Step make_step(const Node& node, HandlerLookup find_handler) const {
        Op op = node.op();
        Step step{.result = node.home.value_or(Location()),
                  .jump = static_cast<int32_t>(nodes_[node.partner].step - node.step),
                  .buffer = static_cast<uint16_t>(node.instruction.buffer)};
        for (size_t i = 0; i < node.operands().size(); ++i) step.operands[i] = home_of(node.operands()[i]);
        if (node.fusion >= Fusion::FirstAccess) {
            step.jump = static_cast<int32_t>(runs_at_ + node.runs_slot * rpfx::words_of<IndexRuns>);
            // The last constant is a spare zero.
            if (!node.has_offset)
                step.operands[info(op).operands] = {Constants, static_cast<uint32_t>(plan_.constants_.size() - 1)};
        }
        // With a stream's row for a variable, these are copies and assignments.
        if (node.row) {
            step.operands[0] = *node.row;
            op = op == Op::LoadRow ? Op::Read : Op::Assign;
        }
        if (op == Op::Assign) {
            step.result = step.operands[0];
            if (is_unmasked(node)) {
                op = Op::Read;
                step.operands = {step.operands[1]};
            }
        }
        for (uint32_t i = 0; i < step.operands.size(); ++i) {
            // In a batch's steps the groups are the lanes.
            const uint32_t area = step.operands[i].area;
            if (area == Constants || (area == Uniforms && !node.is_uniform)) step.uniform |= 1U << i;
        }
        step.run = find_handler(op, node.fusion, step.uniform);
        return step;
    }

    std::span<const Instruction> program_;
    std::span<Node> nodes_;
    Plan& plan_;
    /// Where the IndexRuns start, after a page's registers.
    uint32_t runs_at_ = 0;
};

rp_result Plan::build(std::span<const Instruction> program, uint32_t local_words, HandlerLookup find_handler,
                      const Allocator& allocator, Errors& errors) {
    Array<Node> nodes;
    Array<uint32_t> busy_until;
    if (!nodes.grow(allocator, program.size()) || !steps_.grow(allocator, program.size()) ||
        !constants_.grow(allocator, std::ranges::count(program, Op::Constant, &Instruction::op) + 1) ||
        !busy_until.grow(allocator, std::min<size_t>(program.size(), max_lane_registers))) {
        return errors.out_of_memory();
    }
    local_words_ = local_words;
    hash_ = program_hash(program, local_words);

    if (!classify(program, nodes))
        return errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: a row's base differs from lane to lane");
    fuse(program, nodes);
    const uint32_t index_runs = share_runs(nodes);
    Planner planner(program, nodes, *this);
    planner.find_streams();
    find_lifetimes(nodes);
    for (uint32_t stream = 0; stream < stream_count_; ++stream) planner.keep_in_rows(FirstStream + stream);
    planner.spare_copies();
    if (!planner.place_values(busy_until))
        return errors.fail(RP_ERROR_LIMIT, "a program needs more than %u values at once", max_lane_registers);
    planner.write_steps(find_handler, index_runs);
    return RP_OK;
}

}  // namespace rparticle::runtime
