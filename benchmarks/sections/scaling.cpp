// Ten million particles against one million, in time and in memory.
#include <fmt/core.h>

#include <cstdlib>
#include <map>

#include "engines/rparticle_engine.h"
#include "sections/sections.h"
#include "work_check.h"

namespace rparticle::bench {
namespace {

class CountingAllocator {
public:
    [[nodiscard]] rp_context_desc serve() { return {.allocate = allocate, .release = release, .allocator_user = this}; }

    [[nodiscard]] double bytes_held() const {
        double total = 0;
        for (const auto& [memory, size] : sizes_) total += static_cast<double>(size);
        return total;
    }

private:
    static void* allocate(void* self, size_t size, size_t alignment) {
        void* memory = std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
        if (memory != nullptr) static_cast<CountingAllocator*>(self)->sizes_[memory] = size;
        return memory;
    }
    static void release(void* self, void* memory) {
        static_cast<CountingAllocator*>(self)->sizes_.erase(memory);
        std::free(memory);
    }

    std::map<void*, size_t> sizes_;
};

void compare_sizes(Workload::Kind kind, const Settings& settings, Report& report) {
    const std::array<Workload, 2> workloads = {{{kind, 1'000'000}, {kind, 10'000'000}}};
    std::array<CountingAllocator, 2> allocators;
    std::array engines = {RparticleEngine(workloads[0], {.context = allocators[0].serve()}),
                          RparticleEngine(workloads[1], {.context = allocators[1].serve()})};
    const std::vector<Work> steppers = {[&] { engines[0].step(); }, [&] { engines[1].step(); }};
    warm_up(steppers);
    const std::vector<Timing> timings = time_in_turns(steppers, settings.rounds);

    std::array<double, 2> times{};
    std::array<double, 2> bytes{};
    for (size_t i = 0; i < engines.size(); ++i) {
        check_work(engines[i], workloads[i]);
        times[i] = timings[i].median / workloads[i].total();
        bytes[i] = allocators[i].bytes_held() / workloads[i].total();
        fmt::print("| {} | {} | {} | {:.1f} | {:.2f} |\n", workloads[i].name(), workloads[i].size(),
                   timing_cells(timings[i], workloads[i].total()), allocators[i].bytes_held() / 1e6, bytes[i]);
    }
    const std::string what = workloads[0].name() + " 10M against 1M: ";
    report.want_at_most(what + "time a particle", 1.5, times[1] / times[0]);
    report.want_at_most(what + "memory a particle", 1, bytes[1] / bytes[0]);
}

}  // namespace

void time_scaling(const Settings& settings, Report& report) {
    start_table("Scaling",
                {"Workload", "Particles", "ns a particle-step", "Range", "MB allocated", "Bytes a particle"});
    compare_sizes(Workload::Kind::Fountain, settings, report);
    compare_sizes(Workload::Kind::Storm, settings, report);
}

}  // namespace rparticle::bench
