#include "cpu/pass_plans.h"

#include <cstring>

#include "core/asset.h"
#include "cpu/program_check.h"
#include "rpfx/forms.h"

namespace rparticle::runtime {
namespace {

using rpfx::Binding;
using rpfx::Form;

struct Wish {
    Plan& plan;
    Form form;
};

rp_result plan_kernel(const rpfx::Kernel& kernel, uint32_t reads, uint32_t writes, std::initializer_list<Wish> wishes,
                      Services& services) {
    const std::span<const uint32_t> words = span_of(kernel.program());
    const size_t size = words.size() / rpfx::words_of<rpfx::Instruction>;
    Array<rpfx::Instruction> program;
    if (!program.grow(services.allocator, size)) return services.errors.out_of_memory();
    if (size > 0) std::memcpy(static_cast<void*>(program.data()), words.data(), size * sizeof(rpfx::Instruction));
    RP_TRY(check_program(program, kernel.local_words(), reads, writes, services.errors));

    Array<rpfx::Instruction> room;
    Array<uint32_t> renamed;
    if (!room.grow(services.allocator, rpfx::form_size(size)) || !renamed.grow(services.allocator, size))
        return services.errors.out_of_memory();
    for (const auto& [plan, form] : wishes) {
        RP_TRY(plan.build(rpfx::FormWriter(room, renamed).write(program, form), kernel.local_words(),
                          services.simd.find_handler, services.allocator, services.errors));
    }
    return RP_OK;
}

}  // namespace

rp_result PassPlans::build(const rpfx::Pass& pass, Services& services) {
    const auto plan = [&](const rpfx::Kernel* kernel, std::initializer_list<Wish> wishes) {
        return plan_kernel(*kernel, pass.reads(), pass.writes(), wishes, services);
    };
    if (pass.reach() != nullptr) {
        const uint32_t reads = bit(Binding::Groups) | bit(Binding::Instances) | bit(Binding::State) |
                               bit(Binding::Table) | bit(Binding::Shared);
        return plan_kernel(*pass.reach()->kernel(), reads, bit(Binding::State), {{reach, Form::Whole}}, services);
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
