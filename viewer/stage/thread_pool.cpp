#include "stage/thread_pool.h"

#include <chrono>

namespace rparticle {
namespace {

/// A step's passes follow each other faster than a sleeping thread wakes, so it looks for a while first.
void await_change(const std::atomic<uint32_t>& value, uint32_t old) {
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    while (value == old && std::chrono::steady_clock::now() < give_up) std::this_thread::yield();
    value.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(uint32_t threads) {
    for (uint32_t index = 1; index < threads; ++index) helpers_.emplace_back([this, index] { work(index); });
}

ThreadPool::~ThreadPool() {
    job_ = nullptr;
    ++round_;
    round_.notify_all();
}

void ThreadPool::serve(rp_context_desc& desc) {
    desc.workers = static_cast<uint32_t>(helpers_.size()) + 1;
    desc.jobs_user = this;
    desc.run_jobs = [](void* pool, rp_job job, void* data, uint32_t count) {
        static_cast<ThreadPool*>(pool)->run(job, data, count);
    };
}

void ThreadPool::run(rp_job job, void* data, uint32_t count) {
    job_ = job;
    data_ = data;
    count_ = count;
    busy_ = static_cast<uint32_t>(helpers_.size());
    ++round_;
    round_.notify_all();
    job(data, 0);
    for (uint32_t left = busy_; left != 0; left = busy_) await_change(busy_, left);
}

void ThreadPool::work(uint32_t index) {
    for (uint32_t seen = 0;; ++seen) {
        await_change(round_, seen);
        if (job_ == nullptr) return;
        if (index < count_) job_(data_, index);
        if (--busy_ == 0) busy_.notify_one();
    }
}

}  // namespace rparticle
