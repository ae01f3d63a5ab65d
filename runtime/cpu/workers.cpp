#include "cpu/workers.h"

namespace rparticle::runtime {
namespace {

/// Less work than this takes no longer than waking a thread.
constexpr uint32_t min_groups_per_job = 64;
constexpr uint32_t groups_per_stripe = 32;

struct Dispatch {
    const Plan& plan;
    const Buffers& buffers;
    std::span<uint32_t> scratch;
    size_t scratch_stride;
    uint32_t groups;
    uint32_t jobs;
};

/// The shares are fixed, so that a thread tends to meet the pages it left in its cache. They are interleaved, because
/// old particles often cost more than young ones: it is they that have reached the colliders.
void run_share(void* data, uint32_t job) {
    const Dispatch& dispatch = *static_cast<const Dispatch*>(data);
    const uint32_t stripe = dispatch.jobs == 1 ? dispatch.groups : groups_per_stripe;
    for (uint32_t first = job * stripe; first < dispatch.groups; first += dispatch.jobs * stripe) {
        dispatch.plan.run(dispatch.buffers, first, std::min(first + stripe, dispatch.groups),
                          dispatch.scratch.data() + job * dispatch.scratch_stride);
    }
}

}  // namespace

void Workers::configure(const rp_context_desc& desc) {
    run_jobs_ = desc.run_jobs;
    jobs_user_ = desc.jobs_user;
    count_ = run_jobs_ == nullptr ? 1 : std::clamp(desc.workers, 1U, max_count);
}

bool Workers::make_room_for(const Plan& plan, const Allocator& allocator) {
    return scratch_.grow(allocator, plan.scratch_words() * count_);
}

void Workers::dispatch(const Plan& plan, const Buffers& buffers, uint32_t groups) const {
    const uint32_t jobs = std::clamp(groups / min_groups_per_job, 1U, count_);
    Dispatch dispatch{plan, buffers, scratch_, scratch_.size() / count_, groups, jobs};
    if (jobs == 1) {
        run_share(&dispatch, 0);
    } else {
        run_jobs_(jobs_user_, run_share, &dispatch, jobs);
    }
}

}  // namespace rparticle::runtime
