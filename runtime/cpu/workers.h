#pragma once

#include <rparticle/rparticle.h>

#include "core/memory.h"
#include "cpu/plan.h"

namespace rparticle::runtime {

/// Spreads a dispatch over the host's job system, and gives each job its own registers.
class Workers {
public:
    static constexpr uint32_t max_count = 256;

    void configure(const rp_context_desc& desc);
    [[nodiscard]] bool make_room_for(const Plan& plan, const Allocator& allocator);
    void dispatch(const Plan& plan, const Buffers& buffers, uint32_t groups) const;

private:
    decltype(rp_context_desc::run_jobs) run_jobs_ = nullptr;
    void* jobs_user_ = nullptr;
    uint32_t count_ = 1;
    Array<uint32_t> scratch_;
};

}  // namespace rparticle::runtime
