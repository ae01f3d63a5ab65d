#include "cpu/workers.h"

#include <atomic>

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
    /// By job: how many stripes of its share have been begun.
    std::span<uint32_t> begun;
};

/// The shares are fixed, so that a thread tends to meet the pages it left in its cache. They are interleaved, because
/// old particles often cost more than young ones: it is they that have reached the colliders. A job
/// that has finished its own goes on with the others', since cores differ in speed and threads start late.
void run_share(void* data, uint32_t job) {
    const Dispatch& dispatch = *static_cast<const Dispatch*>(data);
    const FlushedDenormals flushed;
    const uint32_t wanted =
        dispatch.jobs == 1 ? dispatch.groups : dispatch.groups / (dispatch.jobs * stripes_per_job) + 1;
    const uint32_t stripe = std::clamp(wanted, min_groups_per_stripe, PagePass::max_groups);
    const uint32_t stripes = (dispatch.groups + stripe - 1) / stripe;
    for (uint32_t turn = 0; turn < dispatch.jobs; ++turn) {
        const uint32_t owner = (job + turn) % dispatch.jobs;
        const uint32_t share = (stripes + dispatch.jobs - 1 - owner) / dispatch.jobs;
        const std::atomic_ref begun(dispatch.begun[owner]);
        for (uint32_t nth = begun++; nth < share; nth = begun++) {
            const uint32_t first = (owner + (dispatch.backwards ? share - 1 - nth : nth) * dispatch.jobs) * stripe;
            dispatch.call(dispatch.user, first, std::min(first + stripe, dispatch.groups),
                          dispatch.scratch + job * dispatch.scratch_stride);
        }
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
    std::array<uint32_t, max_count> begun{};
    Dispatch dispatch{call,      user, scratch_.data(), scratch_.size() / count_, groups, jobs_for(groups),
                      backwards, begun};
    if (dispatch.jobs == 1) {
        run_share(&dispatch, 0);
    } else {
        run_jobs_(jobs_user_, run_share, &dispatch, dispatch.jobs);
    }
}

}  // namespace rparticle::runtime
