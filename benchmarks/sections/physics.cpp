// Cloth and falling boxes, beside Bullet. A scene changes as it plays, so each is timed from its start to its end.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "assets.h"
#include "physics/scenes.h"
#include "sections/sections.h"
#include "stage/player.h"

namespace rparticle::bench {
namespace {

constexpr int cloth_steps = 120;
constexpr int box_steps = 300;

class OwnScene final : public Scene {
public:
    OwnScene(std::shared_ptr<Host> host, rp_asset asset)
        : host_(std::move(host)), player_(*host_, asset, RP_BACKEND_CPU, 0) {
        player_.play(scene_step);
    }

    void step() override { player_.play(scene_step); }
    [[nodiscard]] std::vector<Point> positions() const override { return player_.particles(0).positions; }

private:
    std::shared_ptr<Host> host_;
    Player player_;
};

struct Contender {
    std::string name;
    std::function<std::unique_ptr<Scene>()> start;
    std::vector<double> milliseconds;
    /// What the judge made of it.
    double result = 0;

    [[nodiscard]] double median() const { return summarise(milliseconds).median; }
};

using Judge = double (*)(const std::vector<Point>&);

/// The judge sees the last `judged` steps, and its mean is the result.
void play(Contender& contender, int steps, Judge judge, int judged) {
    const std::unique_ptr<Scene> scene = contender.start();
    double nanoseconds = 0;
    contender.result = 0;
    for (int step = 0; step < steps; ++step) {
        nanoseconds += nanoseconds_of([&] { scene->step(); });
        if (step >= steps - judged) contender.result += judge(scene->positions()) / judged;
    }
    contender.milliseconds.push_back(1e-6 * nanoseconds / steps);
}

void play_in_turns(std::vector<Contender>& contenders, const Settings& settings, int steps, Judge judge, int judged) {
    for (int round = 0; round < std::max(settings.rounds / 7, 1); ++round) {
        for (Contender& contender : contenders) play(contender, steps, judge, judged);
    }
}

/// How far the cloth's threads are from their length, as a mean share of it.
double stretch_of(const std::vector<Point>& points) {
    constexpr size_t side = Cloth::side_points;
    const auto error = [&](size_t a, size_t b) {
        const double length =
            std::hypot(points.at(a)[0] - points.at(b)[0], points[a][1] - points[b][1], points[a][2] - points[b][2]);
        return std::abs(length * (side - 1) / Cloth::side - 1);
    };
    double sum = 0;
    for (size_t line = 0; line < side; ++line) {
        for (size_t i = 1; i < side; ++i)
            sum += error(line * side + i, line * side + i - 1) + error(i * side + line, (i - 1) * side + line);
    }
    return sum / (2 * side * (side - 1));
}

double mean_height(const std::vector<Point>& points) {
    double sum = 0;
    for (const Point& point : points) {
        if (!(point[1] > 0.4 * Boxes::size)) throw std::runtime_error("a box has sunk into the floor");
        sum += point[1];
    }
    return sum / static_cast<double>(points.size());
}

/// With the most iterations that still stretch more than `stretch`, which errs in Bullet's favour.
Contender bullet_cloth(int substeps, double stretch) {
    const auto with = [&](int iterations) {
        return Contender{fmt::format("Bullet, {} × {} iterations", substeps, iterations),
                         [=] { return bullet_scene(Cloth{substeps, iterations}); }};
    };
    // The stretch falls about as their number rises. With only one, it blows up.
    int iterations = std::max(200 / (substeps * substeps), 2);
    for (int turn = 0;; ++turn) {
        Contender trial = with(iterations);
        play(trial, cloth_steps, stretch_of, cloth_steps);
        const int better = std::max(static_cast<int>(iterations * trial.result / stretch * (turn < 3 ? 1 : 0.97)), 2);
        if (better == iterations || (trial.result >= stretch && trial.result < 1.04 * stretch)) return with(iterations);
        if (turn >= 3 && trial.result >= stretch) return with(iterations);
        iterations = better;
    }
}

Contender own(const std::string& name, int64_t simd, bool is_native) {
    hwy::SetSupportedTargetsForTest(simd);
    const auto host = std::make_shared<Host>(nullptr, 1);
    const rp_asset asset = host->load(read_asset(name));
    if (is_native) add_kernels(*host, asset);
    hwy::SetSupportedTargetsForTest(0);
    return {fmt::format("{}, {} ({})", name, is_native ? "native kernels" : "vector program",
                        rp_context_simd(host->context())),
            [=] { return std::make_unique<OwnScene>(host, asset); }};
}

/// Native kernels come first.
std::vector<Contender> every_way(const std::string& name, const Settings& settings) {
    std::vector<Contender> all;
    for (const bool is_native : {true, false}) {
        for (const int64_t simd : instruction_sets(settings)) all.push_back(own(name, simd, is_native));
    }
    return all;
}

}  // namespace

void time_cloth(const Settings& settings, Report& report) {
    for (const std::string name : {"cloth-20", "cloth-40", "tethered-20"}) {
        std::vector<Contender> all = every_way(name, settings);
        const size_t ours = all.size();
        play(all[0], cloth_steps, stretch_of, cloth_steps);
        for (const int substeps : {1, 3, 6, 10}) all.push_back(bullet_cloth(substeps, all[0].result));
        play_in_turns(all, settings, cloth_steps, stretch_of, cloth_steps);
        const double best = std::ranges::min(std::span(all).subspan(ours), {}, &Contender::median).median();
        start_table("Cloth of 64 × 64 points: " + name,
                    {"Engine", "Mean stretch", "ms a step", "Speed against Bullet with 1 substep", "Against its best"});
        for (const Contender& one : all)
            fmt::print("| {} | {:.2f}% | {:.2f} | {:.1f}× | {:.1f}× |\n", one.name, 100 * one.result, one.median(),
                       all[ours].median() / one.median(), best / one.median());
        for (const Contender& one : std::span(all).first(ours))
            report.want_at_least("speed against Bullet's best: " + one.name, 3, best / one.median());
    }
}

void time_boxes(const Settings& settings, Report& report) {
    const int64_t best_simd = instruction_sets(settings)[0];
    std::vector<double> costs;
    start_table("Boxes that fall into a pit, over five seconds",
                {"Boxes", "Engine", "Mean height at the end", "ms a step", "µs a box-step"});
    for (const int across : {5, 10, 20, 40}) {
        const std::string name = fmt::format("rigid-{}", across);
        const bool is_usual = across == 10;
        std::vector<Contender> all = is_usual ? every_way(name, settings) : std::vector{own(name, best_simd, false)};
        const size_t ours = all.size();
        const Boxes boxes{across, all[0].start()->positions()};
        const auto count = static_cast<double>(boxes.positions.size());
        if (count <= 4000) all.push_back({"Bullet", [&] { return bullet_scene(boxes); }});
        if (is_usual)
            all.push_back({"Bullet, 4 substeps", [&] { return bullet_scene(Boxes{across, boxes.positions, 4}); }});
        if (is_usual) all.push_back(own("debris-10", best_simd, false));
        play_in_turns(all, is_usual ? settings : Settings{1}, box_steps, mean_height, 1);
        for (const Contender& one : all)
            fmt::print("| {} | {} | {:.2f} m | {:.2f} | {:.2f} |\n", count, one.name, one.result, one.median(),
                       1e3 * one.median() / count);
        costs.push_back(all[ours / 2].median() / count);
        if (!is_usual) continue;
        // With one substep, Bullet lets the boxes slip and sink into a denser pile.
        if (std::abs(all[0].result / all[ours + 1].result - 1) > 0.1)
            throw std::runtime_error("the two piles are not alike");
        for (const Contender& one : std::span(all).first(ours))
            report.want_at_least("speed against Bullet: " + one.name, 1, all[ours].median() / one.median());
    }
    report.want_at_most("a box's cost among 16,000, against that among 1,000", 1.5, costs[3] / costs[1]);
}

}  // namespace rparticle::bench
