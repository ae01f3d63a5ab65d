// Two threads against one, beside what the memory allows.
#include <fmt/core.h>
#include <hwy/aligned_allocator.h>

#include <algorithm>

#include "engines/rparticle_engine.h"
#include "memory_pass.h"
#include "sections/sections.h"
#include "work_check.h"

namespace rparticle::bench {
namespace {

/// Within this share of the bare pass, a step is held back by the memory.
constexpr double saturated = 0.9;

/// Reads and writes a number of bytes and does nothing else, through the job system that the engine has.
class BarePass {
public:
    BarePass(size_t bytes, uint32_t threads)
        : threads_(threads),
          share_(bytes / threads / 64 * 64 / sizeof(uint32_t)),
          words_(hwy::AllocateAligned<uint32_t>(share_ * threads)) {
        threads_.serve(jobs_);
        std::ranges::fill(words(), 0);
    }

    void run() {
        const rp_job job = [](void* self, uint32_t index) {
            const BarePass& pass = *static_cast<const BarePass*>(self);
            increment_all(pass.words().subspan(index * pass.share_, pass.share_));
        };
        jobs_.run_jobs(jobs_.jobs_user, job, this, jobs_.workers);
        ++runs_;
    }

    void check() const {
        if (!std::ranges::all_of(words(), [&](uint32_t word) { return word == runs_; }))
            throw std::runtime_error("the bare pass over memory missed a word");
    }

private:
    [[nodiscard]] std::span<uint32_t> words() const { return {words_.get(), share_ * jobs_.workers}; }

    ThreadPool threads_;
    rp_context_desc jobs_{};
    size_t share_;
    hwy::AlignedFreeUniquePtr<uint32_t[]> words_;  // NOLINT(modernize-avoid-c-arrays)
    uint32_t runs_ = 0;
};

}  // namespace

void time_threads(const Settings& settings, Report& report) {
    const Workload storm{Workload::Kind::Storm, 1'000'000};
    std::array engines = {RparticleEngine(storm, {.threads = 1}), RparticleEngine(storm, {.threads = 2})};
    const size_t bytes = engines[0].bytes_per_particle() * storm.particles;
    std::array passes = {BarePass(bytes, 1), BarePass(bytes, 2)};
    const std::vector<Work> works = {[&] { engines[0].step(); }, [&] { engines[1].step(); }, [&] { passes[0].run(); },
                                     [&] { passes[1].run(); }};
    warm_up(works);
    const std::vector<Timing> timings = time_in_turns(works, settings.rounds, Clock::Wall);

    start_table("Threads: the storm, 1M particles, in " + engines[0].name(),
                {"Threads", "ns a particle-step", "Range", "GB of particles a second", "GB a second in a bare pass"});
    for (size_t i = 0; i < engines.size(); ++i) {
        check_work(engines[i], storm);
        passes[i].check();
        fmt::print("| {} | {} | {:.1f} | {:.1f} |\n", i + 1, timing_cells(timings[i], storm.total()),
                   static_cast<double>(bytes) / timings[i].median, static_cast<double>(bytes) / timings[2 + i].median);
    }
    const double gain = timings[0].median / timings[1].median;
    const double of_bandwidth = timings[3].median / timings[1].median;
    report.add_target("storm 1M: speed of two threads against one",
                      fmt::format("at least 1.6×, or {:.0f}% of the bandwidth", 100 * saturated),
                      fmt::format("{:.2f}×, and {:.0f}%", gain, 100 * of_bandwidth),
                      gain >= 1.6 || of_bandwidth >= saturated);
}

}  // namespace rparticle::bench
