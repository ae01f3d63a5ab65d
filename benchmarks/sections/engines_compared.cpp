// The fountain and the storm, in every engine.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>

#include "engines/rparticle_engine.h"
#include "sections/sections.h"
#include "work_check.h"

namespace rparticle::bench {
namespace {

using Kind = Workload::Kind;

struct Contender {
    std::string_view id;
    /// The others play once for each instruction set.
    bool is_peer;
    std::unique_ptr<Engine> (*make)(const Workload&);
};

template <RparticleOptions Options>
std::unique_ptr<Engine> make_rparticle(const Workload& workload) {
    return std::make_unique<RparticleEngine>(workload, Options);
}

constexpr std::array contenders = {
    Contender{"ogre", true, make_ogre},
    Contender{"osg", true, make_osg_particle},
    Contender{"interpolating", false, make_rparticle<RparticleOptions{.interpolates = true}>},
    Contender{"vector", false, make_rparticle<RparticleOptions{}>},
    Contender{"native", false, make_rparticle<RparticleOptions{.is_native = true}>},
    Contender{"hand", false, make_hand_loop},
};

/// What an engine should reach on one workload. Zero is no target.
struct Goal {
    std::string_view id;
    Kind kind;
    uint32_t particles;
    double speed_against_peers;
    double time_against_hand_loop;
};

constexpr std::array goals = {
    Goal{"vector", Kind::Fountain, 100'000, 10, 4},    Goal{"vector", Kind::Storm, 100'000, 20, 6},
    Goal{"vector", Kind::Fountain, 1'000'000, 0, 2},   Goal{"vector", Kind::Storm, 1'000'000, 0, 3},
    Goal{"native", Kind::Fountain, 100'000, 0, 1.3},   Goal{"native", Kind::Storm, 100'000, 0, 1.3},
    Goal{"native", Kind::Fountain, 1'000'000, 0, 1.3}, Goal{"native", Kind::Storm, 1'000'000, 0, 1.3},
};

struct Entrant {
    std::string_view id;
    /// Highway's bit for it; 0 for a peer.
    int64_t simd;
    std::unique_ptr<Engine> engine;
    Timing timing;
};

bool is_chosen(const std::vector<std::string>& chosen, std::string_view name) {
    return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
}

std::vector<Entrant> enter(const Workload& workload, const Settings& settings) {
    std::vector<Entrant> entrants;
    const auto add = [&](int64_t simd) {
        hwy::SetSupportedTargetsForTest(simd);
        for (const Contender& contender : contenders) {
            if (contender.is_peer == (simd == 0) && is_chosen(settings.engines, contender.id))
                entrants.push_back({contender.id, simd, contender.make(workload)});
        }
        hwy::SetSupportedTargetsForTest(0);
    };
    if (!settings.skips_peers) add(0);
    for (const int64_t simd : instruction_sets(settings)) add(simd);
    return entrants;
}

/// The least median among those that match, or NaN.
template <class Matches>
double best_time(const std::vector<Entrant>& entrants, Matches matches) {
    double best = NAN;
    for (const Entrant& entrant : entrants) {
        if (matches(entrant)) best = std::fmin(best, entrant.timing.median);
    }
    return best;
}

std::string ratio_cell(double ratio) {
    return std::isnan(ratio) ? "" : fmt::format("{:.2f}×", ratio);
}

void report_entrant(const Entrant& entrant, const std::vector<Entrant>& all, const Workload& workload, Report& report) {
    const double time = entrant.timing.median;
    const double against_peers = best_time(all, [](const Entrant& other) { return other.simd == 0; }) / time;
    const double against_hand_loop =
        time / best_time(all, [&](const Entrant& other) { return other.id == "hand" && other.simd == entrant.simd; });
    const std::string name = entrant.engine->name();
    fmt::print("| {} | {} | {} | {} | {} |\n", name, timing_cells(entrant.timing, workload.total()),
               ratio_cell(against_peers), ratio_cell(against_hand_loop), entrant.engine->bytes_per_particle());
    report.add_figure(workload, entrant.id, name, time / workload.total());
    for (const Goal& goal : goals) {
        if (goal.id != entrant.id || goal.kind != workload.kind || goal.particles != workload.particles) continue;
        const std::string what = fmt::format("{} {}, {}: ", workload.name(), workload.size(), name);
        if (goal.speed_against_peers > 0 && !std::isnan(against_peers))
            report.want_at_least(what + "speed against the faster peer", goal.speed_against_peers, against_peers);
        if (goal.time_against_hand_loop > 0 && !std::isnan(against_hand_loop))
            report.want_at_most(what + "time against the hand-written loop", goal.time_against_hand_loop,
                                against_hand_loop);
    }
}

void compare(Kind kind, const Settings& settings, Report& report) {
    for (const uint32_t particles : {100'000, 1'000'000}) {
        const Workload workload{kind, particles};
        if (!is_chosen(settings.sizes, workload.size())) continue;
        std::vector<Entrant> entrants = enter(workload, settings);
        std::vector<Work> steppers;
        steppers.reserve(entrants.size());
        for (const Entrant& entrant : entrants) steppers.emplace_back([&entrant] { entrant.engine->step(); });
        warm_up(steppers);
        const std::vector<Timing> timings = time_in_turns(steppers, settings.rounds);
        for (size_t i = 0; i < entrants.size(); ++i) {
            check_work(*entrants[i].engine, workload);
            entrants[i].timing = timings[i];
        }
        start_table(fmt::format("The {}, {} particles", workload.name(), workload.size()),
                    {"Engine", "ns a particle-step", "Range", "Speed against the faster peer",
                     "Time against the hand-written loop", "Bytes a particle"});
        for (const Entrant& entrant : entrants) report_entrant(entrant, entrants, workload, report);
    }
}

}  // namespace

std::vector<int64_t> instruction_sets(const Settings& settings) {
    const std::vector<int64_t> all = hwy::SupportedAndGeneratedTargets();
    if (settings.skips_second_simd || std::find(all.begin() + 1, all.end(), HWY_AVX2) == all.end()) return {all[0]};
    return {all[0], HWY_AVX2};
}

std::vector<std::string> engine_ids() {
    std::vector<std::string> ids(contenders.size());
    std::ranges::transform(contenders, ids.begin(), &Contender::id);
    return ids;
}

void time_fountain(const Settings& settings, Report& report) {
    compare(Kind::Fountain, settings, report);
}

void time_storm(const Settings& settings, Report& report) {
    compare(Kind::Storm, settings, report);
}

}  // namespace rparticle::bench
