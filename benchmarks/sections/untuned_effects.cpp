// The cost of effects that nothing was tuned for: the examples, and random graphs.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/random_graphs.h"
#include "sections/sections.h"
#include "stage/host.h"
#include "support/effects.h"
#include "targets/asset_writer.h"

namespace rparticle::bench {
namespace {

namespace fs = std::filesystem;

constexpr double example_seconds = 6;
constexpr uint32_t graph_count = 20;
/// A graph has only some hundreds of particles, which live for less than a second.
constexpr uint32_t instances_of_a_graph = 16;
/// Some kill their particles at birth, and so have no cost a particle to speak of.
constexpr double least_living = 10 * instances_of_a_graph;
constexpr double graph_seconds = 1;
constexpr int most_replays = 5;

struct Cost {
    double mean_living = 0;
    /// For a step.
    Timing timing;

    [[nodiscard]] double per_particle() const { return timing.median / mean_living; }
};

/// A pool of one effect, which can play the same stretch again and again.
class Replay {
public:
    Replay(const Build& build, uint32_t instances)
        : asset_(host_.load(write_asset(build.asset))), step_(host_.info(asset_).step_seconds), instances_(instances) {
        const rp_pool_desc storage{sizeof storage, instances, asset_, RP_BACKEND_CPU};
        host_.check(rp_pool_create(host_.context(), &storage, &pool_));
        for (uint32_t seed = 0; seed < instances; ++seed) {
            const rp_instance_desc start{sizeof start, seed, pool_};
            host_.check(rp_instance_create(host_.context(), &start, &instances_[seed]));
        }
    }

    /// Of the steps in that time from its start, up to the last that has particles. The prewarm is left out.
    Cost measure(double seconds, int rounds) {
        restart();
        std::vector<uint64_t> counts(static_cast<size_t>(seconds / step_));
        std::ranges::generate(counts, [&] {
            step();
            return living();
        });
        while (!counts.empty() && counts.back() == 0) counts.pop_back();
        if (counts.empty()) return {};

        const auto steps = static_cast<double>(counts.size());
        const Work play = [&] {
            for (size_t i = 0; i < counts.size(); ++i) step();
        };
        std::vector<double> times(std::min(rounds, most_replays));
        for (double& time : times) {
            restart();
            time = nanoseconds_of(play) / steps;
            if (living() != counts.back()) throw std::runtime_error("an effect played differently the second time");
        }
        Cost cost{.timing = summarise(times)};
        for (const uint64_t count : counts) cost.mean_living += static_cast<double>(count) / steps;
        return cost;
    }

private:
    void restart() const {
        for (const rp_instance instance : instances_) host_.check(rp_instance_reset(host_.context(), instance));
        host_.check(rp_advance(host_.context(), 0));
    }

    void step() const {
        host_.check(rp_advance(host_.context(), step_));
        rp_bounds bounds{sizeof bounds};
        for (const rp_instance instance : instances_)
            host_.check(rp_instance_get_bounds(host_.context(), instance, &bounds));
    }

    [[nodiscard]] uint64_t living() const {
        rp_pool_stats stats{sizeof stats};
        host_.check(rp_pool_get_stats(host_.context(), pool_, &stats));
        return stats.living;
    }

    Host host_{nullptr, 1};
    rp_asset asset_;
    double step_;
    rp_pool pool_{};
    std::vector<rp_instance> instances_;
};

void start_cost_table(std::string_view title, std::string_view subject) {
    start_table(title, {subject, "Mean living", "ns a particle-step", "Range", "µs a step"});
}

void print_cost(std::string_view name, const Cost& cost) {
    if (cost.mean_living == 0) throw std::runtime_error(fmt::format("{} had no particles", name));
    fmt::print("| {} | {:.0f} | {} | {:.1f} |\n", name, cost.mean_living, timing_cells(cost.timing, cost.mean_living),
               cost.timing.median / 1000);
}

Build build_file(const fs::path& path) {
    Diagnostics diagnostics;
    std::optional<Build> build = Compiler().build(test::load(path), path, {}, diagnostics);
    if (!build) throw std::runtime_error(diagnostics.text());
    return std::move(*build);
}

}  // namespace

void time_examples(const Settings& settings, Report& /*report*/) {
    std::set<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(test::project_file("examples"))) {
        if (entry.path().extension() == ".rparticle") paths.insert(entry.path());
    }
    start_cost_table(fmt::format("The examples, over their first {} s", example_seconds), "Effect");
    for (const fs::path& path : paths)
        print_cost(path.stem().string(), Replay(build_file(path), 1).measure(example_seconds, settings.rounds));
}

void time_random_graphs(const Settings& settings, Report& /*report*/) {
    std::vector<std::pair<uint32_t, Cost>> graphs;
    std::set<const NodeType*> used;
    uint32_t seed = 0;
    for (; graphs.size() < graph_count; ++seed) {
        if (seed == 2 * graph_count) throw std::runtime_error("most random graphs had hardly any particles");
        const Build build = test::build(test::random_graph(seed, test::shared_compiler().library, used));
        const Cost cost = Replay(build, instances_of_a_graph).measure(graph_seconds, settings.rounds);
        if (cost.mean_living >= least_living) graphs.emplace_back(seed, cost);
    }
    std::ranges::sort(graphs, {}, [](const auto& graph) { return graph.second.per_particle(); });
    start_cost_table(
        fmt::format("The {} of {} random graphs that keep particles, in {} instances, over their first {} s",
                    graph_count, seed, instances_of_a_graph, graph_seconds),
        "Graph");
    for (const auto& [name, percent] :
         {std::pair("best", 0), {"median", 50}, {"90th percentile", 90}, {"worst", 100}}) {
        const auto& [its_seed, cost] = graphs[((graph_count - 1) * percent + 50) / 100];
        print_cost(fmt::format("{} (seed {})", name, its_seed), cost);
    }
}

}  // namespace rparticle::bench
