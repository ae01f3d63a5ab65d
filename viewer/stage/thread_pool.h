#pragma once

#include <rparticle/rparticle.h>

#include <atomic>
#include <thread>
#include <vector>

namespace rparticle {

/// A job system for the runtime. Job i always runs on thread i, and job 0 on the caller's.
class ThreadPool {
public:
    explicit ThreadPool(uint32_t threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// Fills in the fields about jobs.
    void serve(rp_context_desc& desc);

private:
    void run(rp_job job, void* data, uint32_t count);
    void work(uint32_t index);

    rp_job job_ = nullptr;
    void* data_ = nullptr;
    uint32_t count_ = 0;
    std::atomic<uint32_t> round_ = 0;
    std::atomic<uint32_t> busy_ = 0;
    std::vector<std::jthread> helpers_;
};

}  // namespace rparticle
