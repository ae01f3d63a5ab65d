#include "targets/native_function.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "rpfx/patterns.h"

namespace rparticle {

using rpfx::Binding;
using rpfx::Instruction;
using rpfx::Op;
using rpfx::OpRole;

namespace {

/// A branch round less than this costs more in wrong guesses than it saves.
constexpr uint32_t least_work_to_skip = 20;

/// A short loop waits on its own results, so it takes two vectors at once. A long one has enough else to do.
constexpr size_t most_work_to_pair = 150;

/// How often a value is worked out.
enum class Level : uint8_t { Instance, Group, Lane };
enum class Type : uint8_t { Scalar, Words, Flags };

const std::map<Op, std::string_view> function_names = {
    {Op::FAdd, "float_add"},
    {Op::FSub, "float_subtract"},
    {Op::FMul, "float_multiply"},
    {Op::FDiv, "float_divide"},
    {Op::FMin, "float_min"},
    {Op::FMax, "float_max"},
    {Op::Sqrt, "square_root"},
    {Op::Floor, "round_down"},
    {Op::RoundEven, "round_even"},
    {Op::Sin, "sine"},
    {Op::Cos, "cosine"},
    {Op::Atan, "arc_tangent"},
    {Op::Exp, "exponential"},
    {Op::Log, "logarithm"},
    {Op::FLess, "float_less"},
    {Op::FLessEqual, "float_less_equal"},
    {Op::FEqual, "float_equal"},
    {Op::IAdd, "add"},
    {Op::ISub, "subtract"},
    {Op::IMul, "multiply"},
    {Op::UDiv, "divide"},
    {Op::SLess, "signed_less"},
    {Op::ULess, "unsigned_less"},
    {Op::IEqual, "equal"},
    {Op::And, "hn::And"},
    {Op::Or, "hn::Or"},
    {Op::Xor, "hn::Xor"},
    {Op::ShiftLeft, "shift_left"},
    {Op::ShiftRight, "shift_right"},
    {Op::ShiftRightSigned, "shift_right_signed"},
    {Op::Select, "choose"},
    {Op::FloatToInt, "float_to_int"},
    {Op::IntToFloat, "int_to_float"},
    {Op::UintToFloat, "uint_to_float"},
    {Op::Variable, "copy"},
    {Op::Read, "copy"},
};

struct Value {
    Level level = Level::Lane;
    Type type = Type::Words;
    uint32_t uses = 0;
    uint32_t last_use = 0;
    bool is_fused = false;
    /// It has been declared before a branch or loop that it outlives.
    bool is_declared = false;
    /// Accesses to the outbox at it, or at a constant past it.
    uint32_t accesses = 0;
};

class FunctionWriter {
public:
    FunctionWriter(std::span<const Instruction> program, uint32_t local_words)
        : program_(program), local_words_(local_words), values_(program.size()) {
        const uint32_t written = buffers_of(program, OpRole::Writes);
        for (uint32_t index = 0; index < program.size(); ++index) {
            for (const uint32_t operand : operands_of(program[index])) ++values_[operand].uses;
            values_[index].level = level_of(program[index], written);
            values_[index].type = type_of(program[index], values_[index].level);
        }
        for (uint32_t index = 0; index < program.size(); ++index) {
            for (const uint32_t operand : inputs_of(program[index])) values_[operand].last_use = index;
            if (is_outbox_access(program[index])) ++values_[split_index(program[index]).first].accesses;
            if (const auto side = fused_side_of(program[index]))
                values_[program[index].operands[*side]].is_fused = true;
        }
        for (const Binding buffer : rpfx::paged_buffers) {
            if (const auto block = only_block(program, buffer)) blocks_[buffer] = *block;
        }
        const size_t work = std::ranges::count(values_, Level::Lane, &Value::level);
        const bool loops = std::ranges::count(program, Op::Loop, &Instruction::op) > 0;
        if (work <= most_work_to_pair && !loops && local_words == 0) vectors_ = 2;
    }

    std::string write(const std::string& name, rpfx::Form form) {
        for (uint32_t index = 0; index < program_.size(); ++index) write_instruction(index);
        std::string buffers;
        const uint32_t used =
            buffers_of(program_, OpRole::Reads) | buffers_of(program_, OpRole::Writes) | bit(Binding::Groups);
        for (uint32_t binding = 0; binding <= rpfx::binding_count; ++binding) {
            if ((used >> binding & 1) != 0)
                buffers += fmt::format("    const Buffer b{0} = work.buffers[{0}];\n", binding);
        }
        std::string fetching;
        for (const auto& [buffer, block] : blocks_) {
            const auto binding = static_cast<uint32_t>(buffer);
            code_[1] += fmt::format("            uint32_t* const p{0} = block_at(b{0}, {1}, {2}, work);\n", binding,
                                    scalar(block.start), block.block_words);
            if (buffer == Binding::Particles && form == rpfx::Form::Whole &&
                (buffers_of(program_, OpRole::Reads) & bit(buffer)) != 0)
                fetching = fmt::format("                fetch_ahead<{}>(p{}, lane, stride);\n",
                                       block.block_words / rpfx::page_lanes, binding);
        }
        std::string marking;
        std::set<uint32_t> mark_bases;
        for (const Instruction& mark : program_) {
            const uint32_t base = mark.operands[0];
            if (mark.op != Op::MarkRow || !mark_bases.insert(base).second) continue;
            add(Level::Group, fmt::format("uint64_t m{} = 0;", base));
            marking +=
                fmt::format("            mark_row(b{}, {}, m{});\n", static_cast<int>(mark.buffer), scalar(base), base);
        }
        const bool is_whole = form == rpfx::Form::Whole;
        return fmt::format(
            R"(void {}(const Work& work) {{
{}    const uint32_t stride = {} * vector_lanes();
    for (uint32_t group = work.first_group, reported = group; group < work.end_group;) {{
        const uint32_t instance = {};
{}        do {{
            const uint32_t lanes = {};
{}            for (uint32_t lane = lanes & 255 & ~(stride - 1); lane < lanes >> 8; lane += stride) {{
{}{}            }}
{}            report(work, reported, ++group);
        }} while (group < work.end_group{});
    }}
}}
)",
            name, buffers, vectors_, is_whole ? "read(b0, group * 4)" : "0", code_[0],
            is_whole ? "read(b0, group * 4 + 2)" : "(group + 1 == work.end_group ? work.last_lanes : page_lanes) << 8",
            code_[1], fetching, code_[2], marking, is_whole ? " && read(b0, group * 4) == instance" : "");
    }

private:
    [[nodiscard]] Level level_of(const Instruction& instruction, uint32_t written) const {
        if (!keeps_uniform(instruction, written)) return Level::Lane;
        if (is_instance_load(program_, instruction)) return Level::Instance;
        Level level = instruction.op == Op::Group ? Level::Group : Level::Instance;
        for (const uint32_t operand : operands_of(instruction)) level = std::max(level, values_[operand].level);
        return level;
    }

    [[nodiscard]] Type type_of(const Instruction& instruction, Level level) const {
        const auto all_are = [&](auto test) { return std::ranges::all_of(operands_of(instruction), test); };
        switch (instruction.op) {
            case Op::Constant:
            case Op::Group: return Type::Scalar;
            case Op::Load: return level == Level::Lane ? Type::Words : Type::Scalar;
            case Op::IAdd:
            case Op::IMul:
                return all_are([&](uint32_t i) { return values_[i].type == Type::Scalar; }) ? Type::Scalar
                                                                                            : Type::Words;
            case Op::FLess:
            case Op::FLessEqual:
            case Op::FEqual:
            case Op::SLess:
            case Op::ULess:
            case Op::IEqual: return Type::Flags;
            case Op::And:
            case Op::Or:
            case Op::Xor:
                return all_are([&](uint32_t i) { return is_flags(i) || is_all(i); }) ? Type::Flags : Type::Words;
            default: return Type::Words;
        }
    }

    [[nodiscard]] std::optional<uint32_t> fused_side_of(const Instruction& instruction) const {
        return fused_side(program_, instruction, [&](uint32_t index) { return values_[index].uses; });
    }

    /// With a fused product's operands in place of it, and first.
    [[nodiscard]] std::vector<uint32_t> inputs_of(const Instruction& instruction) const {
        const std::optional<uint32_t> side = fused_side_of(instruction);
        if (!side) return {operands_of(instruction).begin(), operands_of(instruction).end()};
        const Instruction& product = program_[instruction.operands[*side]];
        return {product.operands[0], product.operands[1], instruction.operands[1 - *side]};
    }

    [[nodiscard]] bool is_flags(uint32_t index) const { return values_[index].type == Type::Flags; }
    [[nodiscard]] bool is_all(uint32_t index) const {
        return program_[index].op == Op::Constant && program_[index].operands[0] == rpfx::all_lanes;
    }

    [[nodiscard]] std::string name_of(uint32_t index) const {
        if (program_[index].op == Op::Constant) return fmt::format("{:#x}U", program_[index].operands[0]);
        return fmt::format("{}{}", vector_ == 1 && values_[index].level == Level::Lane ? 'w' : 'v', index);
    }
    [[nodiscard]] std::string lane() const { return vector_ == 0 ? "lane" : "lane + vector_lanes()"; }
    [[nodiscard]] std::string words(uint32_t index) const {
        if (values_[index].type == Type::Words) return name_of(index);
        return fmt::format("{}({})", is_flags(index) ? "words" : "all", name_of(index));
    }
    [[nodiscard]] std::string flags(uint32_t index) const {
        return is_flags(index) ? name_of(index) : fmt::format("flags({})", words(index));
    }
    [[nodiscard]] std::string scalar(uint32_t index) const {
        return values_[index].type == Type::Scalar ? name_of(index) : fmt::format("hn::GetLane({})", words(index));
    }

    [[nodiscard]] std::string scalar_expression(const Instruction& instruction) const {
        const auto& [a, b, c] = instruction.operands;
        if (instruction.op == Op::Group) return "group";
        if (is_instance_load(program_, instruction)) return "instance";
        if (instruction.op == Op::Load)
            return fmt::format("read(b{}, {})", static_cast<int>(instruction.buffer), scalar(a));
        return fmt::format("{} {} {}", scalar(a), instruction.op == Op::IAdd ? '+' : '*', scalar(b));
    }

    /// Empty unless the row is in a block.
    [[nodiscard]] std::string row_pointer(const Instruction& access) const {
        const std::optional<rpfx::BlockRow> row = block_row(program_, access);
        if (!row || !blocks_.contains(access.buffer)) return "";
        return fmt::format("p{} + {} + {}", static_cast<int>(access.buffer), row->offset, lane());
    }

    [[nodiscard]] std::string index_of(const Instruction& access) const {
        const uint32_t index = access.operands[0];
        return has_row(access.op) ? fmt::format("lanes_from({} + {})", scalar(index), lane()) : words(index);
    }

    [[nodiscard]] bool is_outbox_access(const Instruction& access) const {
        return (access.op == Op::Load || access.op == Op::Store) && access.buffer == Binding::Outbox &&
               values_[access.operands[0]].level == Level::Lane;
    }

    /// A value and a constant that add up to its index.
    [[nodiscard]] std::pair<uint32_t, uint32_t> split_index(const Instruction& access) const {
        const Instruction& sum = program_[access.operands[0]];
        if (sum.op != Op::IAdd || program_[sum.operands[1]].op != Op::Constant) return {access.operands[0], 0};
        return {sum.operands[0], program_[sum.operands[1]].operands[0]};
    }

    [[nodiscard]] bool shares_run(uint32_t index) const {
        return values_[index].accesses > 1 && !values_[index].is_declared && program_[index].op != Op::Variable;
    }

    /// Where an access starts if its indices are a run; empty if that is not known without looking at them.
    [[nodiscard]] std::string run_start(const Instruction& access) const {
        if (access.buffer != Binding::Outbox) return "";
        if (has_row(access.op)) return fmt::format("{} + {}", scalar(access.operands[0]), lane());
        if (!is_outbox_access(access)) return "";
        const auto [base, offset] = split_index(access);
        return shares_run(base) ? fmt::format("{}_run + {:#x}U", name_of(base), offset) : "";
    }

    [[nodiscard]] std::string expression(const Instruction& instruction, Type type) const {
        const uint32_t a = instruction.operands[0];
        const Op op = instruction.op;
        if (type == Type::Scalar) return scalar_expression(instruction);
        if (info(op).answers) return scattering(instruction);
        if (op == Op::Lane) return fmt::format("lanes_from({})", lane());
        if (op == Op::LoadLocal) return fmt::format("load_local(work, {}, {})", local_words_, words(a));
        if (const std::string row = row_pointer(instruction); !row.empty()) return fmt::format("hn::Load(du, {})", row);
        if (const std::string start = info(op).role == OpRole::Reads ? run_start(instruction) : ""; !start.empty())
            return fmt::format("gather_from(b{}, {}, {})", static_cast<int>(instruction.buffer), start,
                               index_of(instruction));
        if (info(op).role == OpRole::Reads)
            return fmt::format("gather(b{}, {})", static_cast<int>(instruction.buffer), index_of(instruction));
        return arithmetic(instruction, type);
    }

    [[nodiscard]] std::string arithmetic(const Instruction& instruction, Type type) const {
        const auto& [a, b, c] = instruction.operands;
        const Op op = instruction.op;
        const bool is_logic = op == Op::And || op == Op::Or || op == Op::Xor;
        if (is_logic && type == Type::Flags) {
            return op == Op::Xor && is_all(b) ? fmt::format("hn::Not({})", flags(a))
                                              : fmt::format("{}({}, {})", function_names.at(op), flags(a), flags(b));
        }
        if (op == Op::And && (is_flags(a) || is_flags(b)))
            return fmt::format("hn::IfThenElseZero({}, {})", flags(is_flags(a) ? a : b), words(is_flags(a) ? b : a));
        if (op == Op::Select && is_flags(a))
            return fmt::format("hn::IfThenElse({}, {}, {})", flags(a), words(b), words(c));

        std::string_view function = function_names.at(op);
        if (const auto side = fused_side_of(instruction))
            function = op == Op::FAdd ? "product_plus" : *side == 0 ? "product_minus" : "minus_product";
        std::vector<std::string> arguments;
        std::ranges::transform(inputs_of(instruction), std::back_inserter(arguments),
                               [&](uint32_t i) { return words(i); });
        return fmt::format("{}({})", function, fmt::join(arguments, ", "));
    }

    [[nodiscard]] std::string effect(const Instruction& instruction) const {
        const auto& [a, b, c] = instruction.operands;
        if (instruction.op == Op::MarkRow) return fmt::format("m{} |= bits_of({}) << ({});", a, flags(b), lane());
        const auto merged = [&](const std::string& old) {
            return is_all(c) ? words(b) : fmt::format("hn::IfThenElse({}, {}, {})", flags(c), words(b), old);
        };
        if (instruction.op == Op::Assign) return fmt::format("{} = {};", name_of(a), merged(name_of(a)));
        if (instruction.op == Op::StoreLocal)
            return fmt::format("store_local(work, {}, {}, {}, {});", local_words_, words(a), words(b), flags(c));
        if (const std::string row = row_pointer(instruction); !row.empty())
            return fmt::format("hn::Store({}, du, {});", merged("hn::Load(du, " + row + ")"), row);
        return scattering(instruction) + ";";
    }

    [[nodiscard]] std::string scattering(const Instruction& instruction) const {
        const bool is_plain = instruction.op == Op::Store || instruction.op == Op::StoreRow;
        if (const std::string start = is_plain ? run_start(instruction) : ""; !start.empty())
            return fmt::format("store_from(b{}, {}, {}, {}, {})", static_cast<int>(instruction.buffer), start,
                               index_of(instruction), words(instruction.operands[1]), flags(instruction.operands[2]));
        return fmt::format("{}(b{}, {}, {}, {})",
                           is_plain ? "store" : fmt::format("scatter<{}>", info(instruction.op).name),
                           static_cast<int>(instruction.buffer), index_of(instruction), words(instruction.operands[1]),
                           flags(instruction.operands[2]));
    }

    void declare_what_outlives(uint32_t start, uint32_t end) {
        for (uint32_t index = start; index < end; ++index) {
            Value& value = values_[index];
            if (value.level != Level::Lane || value.last_use <= end || value.is_fused ||
                std::exchange(value.is_declared, true))
                continue;
            add_for_vectors([&] {
                return is_flags(index) ? "Flags " + name_of(index) + " = flags(all(0));"
                                       : "Words " + name_of(index) + " = all(0);";
            });
        }
    }

    void open_block(uint32_t start) {
        uint32_t work = 0;
        uint32_t end = start;
        for (uint32_t depth = 1; depth > 0;) {
            const Op op = program_[++end].op;
            depth += op == Op::If || op == Op::Loop ? 1 : op == Op::EndIf || op == Op::EndLoop ? -1 : 0;
            const bool is_slow = op == Op::Loop || op == Op::Load || op == Op::Store || op > Op::MarkRow ||
                                 (op >= Op::Sin && op <= Op::Log);
            if (values_[end].level == Level::Lane && !values_[end].is_fused) work += is_slow ? least_work_to_skip : 1;
        }
        declare_what_outlives(start, end);
        const Instruction& opening = program_[start];
        add(Level::Lane, opening.op == Op::Loop      ? "while (true) {"
                         : work < least_work_to_skip ? "{"
                                                     : fmt::format("if ({}) {{", any_lane_of(opening.operands[0])));
        ++depth_;
    }

    void write_instruction(uint32_t index) {
        const Instruction& instruction = program_[index];
        const Value& value = values_[index];
        if (instruction.op == Op::Constant || value.is_fused) return;
        if (instruction.op == Op::If || instruction.op == Op::Loop) {
            open_block(index);
        } else if (info(instruction.op).role == OpRole::Control) {
            if (instruction.op == Op::EndLoop)
                add(Level::Lane, fmt::format("if (!({})) break;", any_lane_of(instruction.operands[0])));
            --depth_;
            add(Level::Lane, "}");
        } else if (info(instruction.op).has_result()) {
            constexpr std::array type_names = {"const uint32_t ", "const Words ", "const Flags "};
            const char* type =
                instruction.op == Op::Variable ? "Words " : type_names.at(static_cast<size_t>(value.type));
            const auto statement = [&] {
                return fmt::format("{}{} = {};", value.is_declared ? "" : type, name_of(index),
                                   expression(instruction, value.type));
            };
            value.level == Level::Lane ? add_for_vectors(statement) : add(value.level, statement());
            if (shares_run(index))
                add_for_vectors([&] {
                    return fmt::format("[[maybe_unused]] const uint64_t {}_run = start_of_run({});", name_of(index),
                                       words(index));
                });
        } else {
            add_for_vectors([&] { return effect(instruction); });
        }
    }

    std::string any_lane_of(uint32_t mask) {
        std::vector<std::string> tests;
        for (; vector_ < vectors_; ++vector_) tests.push_back(fmt::format("any_of({})", flags(mask)));
        vector_ = 0;
        return fmt::format("{}", fmt::join(tests, " || "));
    }

    template <class Statement>
    void add_for_vectors(Statement statement) {
        for (; vector_ < vectors_; ++vector_) add(Level::Lane, statement());
        vector_ = 0;
    }

    void add(Level level, const std::string& statement) {
        const auto nth = static_cast<size_t>(level);
        code_.at(nth) += fmt::format("{:{}}{}\n", "", 4 * (2 + nth + (level == Level::Lane ? depth_ : 0)), statement);
    }

    std::span<const Instruction> program_;
    uint32_t local_words_;
    std::vector<Value> values_;
    std::map<Binding, rpfx::BlockRow> blocks_;
    /// By level.
    std::array<std::string, 3> code_;
    size_t depth_ = 0;
    /// How many vectors a turn of the loop takes, and the one that is being written for.
    uint32_t vectors_ = 1;
    uint32_t vector_ = 0;
};

}  // namespace

std::string native_function(const std::string& name, std::span<const Instruction> program, uint32_t local_words,
                            rpfx::Form form) {
    return FunctionWriter(program, local_words).write(name, form);
}

}  // namespace rparticle
