#include "core/deferral.h"

namespace rparticle::runtime {

void Deferral::configure(const rp_context_desc& desc) {
    start_jobs_ = desc.start_jobs;
    wait_for_jobs_ = desc.wait_for_jobs;
    jobs_user_ = desc.jobs_user;
}

void Deferral::start() {
    if (count_ == 0) return;
    if (start_jobs_ == nullptr) {
        wait();
        return;
    }
    const rp_job job = [](void* pools, uint32_t index) { static_cast<Pool**>(pools)[index]->pay_as_job(); };
    start_jobs_(jobs_user_, job, static_cast<void*>(owing_.data()), count_);
}

void Deferral::wait() {
    if (count_ > 0 && wait_for_jobs_ != nullptr) wait_for_jobs_(jobs_user_);
    for (Pool* pool : std::span(owing_.data(), std::exchange(count_, 0))) pool->settle();
}

}  // namespace rparticle::runtime
