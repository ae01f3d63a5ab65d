#include "cpu/workers.h"

#include "cpu/denormals.h"
#include "cpu/page_pass.h"

namespace rparticle::runtime {
namespace {

/// Less work than this takes no longer than waking a thread.
constexpr uint32_t min_groups_per_job = 64;
constexpr uint32_t min_groups_per_stripe = 32;
constexpr uint32_t stripes_per_job = 4;

struct Dispatch {
    Workers::Call call;
    const void* user;
    uint32_t* scratch;
    size_t scratch_stride;
    uint32_t groups;
    uint32_t jobs;
    bool backwards;
};

/// The shares are fixed, so that a thread tends to meet the pages it left in its cache. They are interleaved, because
/// old particles often cost more than young ones: it is they that have reached the colliders.
void run_share(void* data, uint32_t job) {
    const Dispatch& dispatch = *static_cast<const Dispatch*>(data);
    const FlushedDenormals flushed;
    const uint32_t wanted =
        dispatch.jobs == 1 ? dispatch.groups : dispatch.groups / (dispatch.jobs * stripes_per_job) + 1;
    const uint32_t stripe = std::clamp(wanted, min_groups_per_stripe, PagePass::max_groups);
    const uint32_t stripes = (dispatch.groups + stripe - 1) / stripe;
    const uint32_t own = (stripes + dispatch.jobs - 1 - job) / dispatch.jobs;
    for (uint32_t nth = 0; nth < own; ++nth) {
        const uint32_t first = (job + (dispatch.backwards ? own - 1 - nth : nth) * dispatch.jobs) * stripe;
        dispatch.call(dispatch.user, first, std::min(first + stripe, dispatch.groups),
                      dispatch.scratch + job * dispatch.scratch_stride);
    }
}

}  // namespace

void Workers::configure(const rp_context_desc& desc) {
    run_jobs_ = desc.run_jobs;
    jobs_user_ = desc.jobs_user;
    count_ = run_jobs_ == nullptr ? 1 : std::clamp(desc.workers, 1U, max_count);
}

bool Workers::make_room_for(const PassPlans& plans, const Allocator& allocator) {
    return scratch_.grow(allocator, PagePass::scratch_words(plans) * count_);
}

uint32_t Workers::jobs_for(uint32_t groups) const {
    return std::clamp(groups / min_groups_per_job, 1U, count_);
}

void Workers::dispatch(uint32_t groups, bool backwards, const void* user, Call call) const {
    Dispatch dispatch{call, user, scratch_.data(), scratch_.size() / count_, groups, jobs_for(groups), backwards};
    if (dispatch.jobs == 1) {
        run_share(&dispatch, 0);
    } else {
        run_jobs_(jobs_user_, run_share, &dispatch, dispatch.jobs);
    }
}

}  // namespace rparticle::runtime
