// Many small instances against one large one.
#include <fmt/core.h>
#include <rparticle/rparticle_draws.h>

#include "engines/rparticle_engine.h"
#include "sections/sections.h"
#include "work_check.h"

namespace rparticle::bench {
namespace {

uint32_t count_passes(RparticleEngine& engine) {
    uint32_t passes = 0;
    const rp_profiler count = [](void* total, uint32_t, rp_backend, int begins) {
        *static_cast<uint32_t*>(total) += begins != 0 ? 1 : 0;
    };
    const Host& host = engine.host();
    host.check(rp_pool_set_profiler(host.context(), engine.pool(), count, &passes));
    engine.step();
    host.check(rp_pool_set_profiler(host.context(), engine.pool(), nullptr, nullptr));
    return passes;
}

uint32_t count_draws(const Host& host) {
    rp_view view{.struct_size = sizeof view, .viewport = {0, 0, 1, 1}};
    for (size_t i = 0; i < 4; ++i) view.view[5 * i] = view.projection[5 * i] = 1;
    rp_streams streams{sizeof streams};
    host.check(rp_draws_prepare(host.context(), RP_STREAMS_BUFFERS, &view, 1, &streams));
    rp_view_info info{sizeof info};
    host.check(rp_draws_get_view(host.context(), 0, &info));
    return info.draw_count;
}

}  // namespace

void time_crowd(const Settings& settings, Report& report) {
    const std::array<Workload, 2> workloads = {
        {{Workload::Kind::Fountain, 100'000}, {Workload::Kind::Crowd, 100, 1000}}};
    std::array engines = {RparticleEngine(workloads[0]), RparticleEngine(workloads[1])};
    const std::vector<Work> steppers = {[&] { engines[0].step(); }, [&] { engines[1].step(); }};
    warm_up(steppers);
    const std::vector<Timing> timings = time_in_turns(steppers, settings.rounds);

    start_table("A crowd, in " + engines[0].name(),
                {"Instances", "Particles in each", "ns a particle-step", "Range", "Passes a step", "Draws"});
    std::array<uint32_t, 2> passes{};
    std::array<uint32_t, 2> draws{};
    for (size_t i = 0; i < engines.size(); ++i) {
        check_work(engines[i], workloads[i]);
        passes[i] = count_passes(engines[i]);
        draws[i] = count_draws(engines[i].host());
        fmt::print("| {} | {} | {} | {} | {} |\n", workloads[i].instances, workloads[i].size(),
                   timing_cells(timings[i], workloads[i].total()), passes[i], draws[i]);
    }
    report.want_at_most("crowd: time against one instance", 2, timings[1].median / timings[0].median);
    report.add_target("crowd: passes and draws", fmt::format("{} and {}, as for one instance", passes[0], draws[0]),
                      fmt::format("{} and {}", passes[1], draws[1]), passes[0] == passes[1] && draws[0] == draws[1]);
}

}  // namespace rparticle::bench
