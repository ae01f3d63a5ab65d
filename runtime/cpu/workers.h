#pragma once

#include <rparticle/rparticle.h>

#include "core/memory.h"
#include "cpu/pass_plans.h"

namespace rparticle::runtime {

/// Spreads a dispatch over the host's job system, and gives each job its own registers.
class Workers {
public:
    static constexpr uint32_t max_count = 256;

    void configure(const rp_context_desc& desc);
    [[nodiscard]] bool make_room_for(const PassPlans& plans, const Allocator& allocator);

    /// How many jobs would share that many groups.
    [[nodiscard]] uint32_t jobs_for(uint32_t groups) const;
    /// Calls `run(first, end, scratch)` for runs of at most PagePass::max_groups groups. A single job takes them in
    /// order, or from the last to the first.
    template <class Run>
    void share(uint32_t groups, bool backwards, const Run& run) const {
        dispatch(groups, backwards, &run, [](const void* user, uint32_t first, uint32_t end, uint32_t* scratch) {
            (*static_cast<const Run*>(user))(first, end, scratch);
        });
    }
    void dispatch(const Plan& plan, const Buffers& buffers, uint32_t groups) const {
        share(groups, false, [&](uint32_t first, uint32_t end, uint32_t* scratch) {
            plan.run(buffers, first, end, scratch, {.is_alone = jobs_for(groups) == 1});
        });
    }

    using Call = void (*)(const void* user, uint32_t first, uint32_t end, uint32_t* scratch);

private:
    void dispatch(uint32_t groups, bool backwards, const void* user, Call call) const;

    decltype(rp_context_desc::run_jobs) run_jobs_ = nullptr;
    void* jobs_user_ = nullptr;
    uint32_t count_ = 1;
    Array<uint32_t> scratch_;
};

}  // namespace rparticle::runtime
