#pragma once

#include "core/pool.h"

namespace rparticle::runtime {

/// Has the host's jobs make up the time that deferred pools owe, one job for each. While they run, the calling thread
/// touches nothing of those pools but what is staged, their events, and which slots are in use.
class Deferral {
public:
    void configure(const rp_context_desc& desc);
    /// No job is running.
    [[nodiscard]] bool make_room_for(size_t pools, const Allocator& allocator) { return owing_.grow(allocator, pools); }

    /// These two begin a round.
    void add(Pool& pool) { owing_[count_++] = &pool; }
    void start();
    void wait();
    [[nodiscard]] bool is_running() const { return count_ > 0; }

private:
    decltype(rp_context_desc::start_jobs) start_jobs_ = nullptr;
    decltype(rp_context_desc::wait_for_jobs) wait_for_jobs_ = nullptr;
    void* jobs_user_ = nullptr;
    Array<Pool*> owing_;
    uint32_t count_ = 0;
};

}  // namespace rparticle::runtime
