#include "cpu/pass_plans.h"

#include <algorithm>
#include <cstring>

#include "core/asset.h"
#include "cpu/program_check.h"
#include "rpfx/forms.h"

namespace rparticle::runtime {
namespace {

using rpfx::Binding;
using rpfx::Form;
using rpfx::Op;

struct Wish {
    Plan& plan;
    Form form;
};

using Program = Array<rpfx::Instruction>;

rp_result read_program(const rpfx::Kernel& kernel, uint32_t reads, uint32_t writes, Program& program,
                       Services& services) {
    const std::span<const uint32_t> words = span_of(kernel.program());
    const size_t size = words.size() / rpfx::words_of<rpfx::Instruction>;
    if (!program.grow(services.allocator, size)) return services.errors.out_of_memory();
    if (size > 0) std::memcpy(static_cast<void*>(program.data()), words.data(), size * sizeof(rpfx::Instruction));
    return check_program(program, kernel.local_words(), reads, writes, services.errors);
}

/// Whether a reach kernel uses the ranges other than in products with the seconds that drawing goes back.
rp_result find_need_of_motion(const Program& program, bool& needs, Services& services) {
    Array<bool> follows;
    if (!follows.grow(services.allocator, program.size())) return services.errors.out_of_memory();
    const auto is_rewind = [&](uint32_t index) {
        const rpfx::Instruction& load = program[index];
        if (load.op != Op::Load || load.buffer != Binding::Instances) return false;
        const rpfx::Instruction& address = program[load.operands[0]];
        return address.op == Op::IAdd && program[address.operands[1]].op == Op::Constant &&
               program[address.operands[1]].operands[0] * sizeof(uint32_t) == offsetof(rpfx::InstanceHeader, rewind);
    };
    needs = false;
    for (size_t i = 0; i < program.size(); ++i) {
        const rpfx::Instruction& next = program[i];
        if (next.op == Op::FMul && std::ranges::any_of(operands_of(next), is_rewind)) continue;
        follows[i] = (info(next.op).role == rpfx::OpRole::Reads && next.buffer == Binding::State) ||
                     std::ranges::any_of(operands_of(next), [&](uint32_t operand) { return follows[operand]; });
        needs = needs || (follows[i] && !info(next.op).has_result());
    }
    return RP_OK;
}

/// The loop over a step's hits is one level, a plain walk over a table a second, and a search a third.
bool searches_table(const Program& program) {
    constexpr uint32_t least_depth = 3;
    uint32_t depth = 0;
    for (const rpfx::Instruction& next : program) {
        depth += next.op == Op::Loop ? 1 : next.op == Op::EndLoop ? -1 : 0;
        if (depth >= least_depth && next.op == Op::Load && next.buffer == Binding::Shared) return true;
    }
    return false;
}

rp_result plan_program(const Program& program, uint32_t local_words, std::initializer_list<Wish> wishes,
                       Services& services) {
    const size_t size = program.size();
    Array<rpfx::Instruction> room;
    Array<uint32_t> renamed;
    if (!room.grow(services.allocator, rpfx::form_size(size)) || !renamed.grow(services.allocator, size))
        return services.errors.out_of_memory();
    for (const auto& [plan, form] : wishes) {
        RP_TRY(plan.build(rpfx::FormWriter(room, renamed).write(program, form), local_words, services.simd.find_handler,
                          services.allocator, services.errors));
    }
    return RP_OK;
}

}  // namespace

rp_result PassPlans::build(const rpfx::Pass& pass, Services& services) {
    const auto plan = [&](const rpfx::Kernel* kernel, std::initializer_list<Wish> wishes) {
        Program program;
        RP_TRY(read_program(*kernel, pass.reads(), pass.writes(), program, services));
        if (kernel == pass.kernel() && pass.shortcut() != nullptr) searches = searches_table(program);
        return plan_program(program, kernel->local_words(), wishes, services);
    };
    if (pass.reach() != nullptr) {
        const uint32_t reads = bit(Binding::Groups) | bit(Binding::Instances) | bit(Binding::State) |
                               bit(Binding::Table) | bit(Binding::Shared);
        const rpfx::Kernel& kernel = *pass.reach()->kernel();
        Program program;
        RP_TRY(read_program(kernel, reads, bit(Binding::State), program, services));
        RP_TRY(find_need_of_motion(program, reach_needs_motion, services));
        return plan_program(program, kernel.local_words(), {{reach, Form::Whole}}, services);
    }
    if (pass.shortcut() != nullptr) {
        RP_TRY(plan(pass.shortcut(), {{whole, Form::Whole}}));
        return plan(pass.kernel(), {{packed, Form::Packed}, {masked, Form::Masked}});
    }
    if (pass.domain() == rpfx::Domain::Birth)
        return plan(pass.kernel(), {{whole, Form::Whole}, {packed, Form::Packed}});
    return plan(pass.kernel(), {{whole, Form::Whole}});
}

}  // namespace rparticle::runtime
