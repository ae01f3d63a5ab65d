// Cloth and falling boxes, beside Bullet. A scene changes as it plays, so each is timed from its start to its end.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <cmath>

#include "physics/scenes.h"
#include "sections/sections.h"
#include "stage/player.h"
#include "support/effects.h"
#include "targets/asset_writer.h"

namespace rparticle::bench {
namespace {

constexpr int cloth_steps = 120;
constexpr int box_steps = 300;

class OwnScene final : public Scene {
public:
    OwnScene(const Host& host, const std::string& effect)
        : player_(host, host.load(write_asset(test::build(effect).asset)), RP_BACKEND_CPU, 0) {
        step();
    }

    void step() override { player_.play(scene_step); }
    [[nodiscard]] std::vector<Point> positions() const override { return player_.particles(0).positions; }

private:
    Player player_;
};

struct Contender {
    std::string name;
    std::function<std::unique_ptr<Scene>()> start;
    std::vector<double> milliseconds{};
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
    // The stretch falls about as their number rises.
    int iterations = std::max(200 / (substeps * substeps), 1);
    for (int turn = 0;; ++turn) {
        Contender trial = with(iterations);
        play(trial, cloth_steps, stretch_of, cloth_steps);
        const int better = std::max(static_cast<int>(iterations * trial.result / stretch * (turn < 3 ? 1 : 0.97)), 1);
        if (better == iterations || (trial.result >= stretch && trial.result < 1.04 * stretch)) return with(iterations);
        if (turn >= 3 && trial.result >= stretch) return with(iterations);
        iterations = better;
    }
}

/// For the best instruction set, and for AVX2 if that is another.
std::vector<std::unique_ptr<Host>> make_hosts(const Settings& settings) {
    std::vector<std::unique_ptr<Host>> hosts;
    hosts.push_back(std::make_unique<Host>(nullptr, 1));
    const int64_t targets = hwy::SupportedTargets();
    if (!settings.skips_second_simd && (targets & HWY_AVX2) != 0 && (targets & (HWY_AVX2 - 1)) != 0) {
        hwy::SetSupportedTargetsForTest(HWY_AVX2);
        hosts.push_back(std::make_unique<Host>(nullptr, 1));
        hwy::SetSupportedTargetsForTest(0);
    }
    return hosts;
}

Contender own(const Host& host, const std::string& what, const std::string& effect) {
    return {fmt::format("rparticle, {}, {}", what, rp_context_simd(host.context())),
            [&host, effect] { return std::make_unique<OwnScene>(host, effect); }};
}

}  // namespace

void time_cloth(const Settings& settings, Report& report) {
    const auto hosts = make_hosts(settings);
    for (const int substeps : {20, 40}) {
        std::vector<Contender> all;
        for (const auto& host : hosts)
            all.push_back(own(*host, fmt::format("{} substeps", substeps), effect_of(Cloth{substeps})));
        play(all[0], cloth_steps, stretch_of, cloth_steps);
        for (const int bullets : {1, 2, 3, 4, 6}) all.push_back(bullet_cloth(bullets, all[0].result));
        play_in_turns(all, settings, cloth_steps, stretch_of, cloth_steps);
        start_table(fmt::format("Cloth of 64 × 64 points, as stiff as {} substeps make it", substeps),
                    {"Engine", "Mean stretch", "ms a step", "Against the first"});
        for (const Contender& one : all)
            fmt::print("| {} | {:.2f}% | {:.2f} | {:.1f}× |\n", one.name, 100 * one.result, one.median(),
                       one.median() / all[0].median());
        const double best = std::ranges::min(std::span(all).subspan(hosts.size()), {}, &Contender::median).median();
        for (const Contender& ours : std::span(all).first(hosts.size()))
            report.want_at_least("cloth against Bullet's best: " + ours.name, 3, best / ours.median());
    }
}

void time_boxes(const Settings& settings, Report& report) {
    const auto hosts = make_hosts(settings);
    std::vector<double> costs;
    start_table("Boxes that fall into a pit, over five seconds",
                {"Boxes", "Engine", "Mean height at the end", "ms a step", "µs a box-step"});
    for (const int across : {5, 10, 20, 40}) {
        const Boxes boxes(across);
        const auto count = static_cast<double>(boxes.positions.size());
        const bool is_usual = count == 1000;
        std::vector<Contender> all;
        for (const auto& host : std::span(hosts).first(is_usual ? hosts.size() : 1))
            all.push_back(own(*host, "rigid", effect_of(boxes)));
        if (count <= 4000) all.push_back({"Bullet", [&] { return bullet_scene(boxes); }});
        if (is_usual) all.push_back(own(*hosts[0], "debris", effect_of(boxes, "debris")));
        play_in_turns(all, is_usual ? settings : Settings{1}, box_steps, mean_height, 1);
        for (const Contender& one : all)
            fmt::print("| {} | {} | {:.2f} m | {:.2f} | {:.2f} |\n", count, one.name, one.result, one.median(),
                       1e3 * one.median() / count);
        costs.push_back(all[0].median() / count);
        if (!is_usual) continue;
        const Contender& bullet = all[hosts.size()];
        if (std::abs(all[0].result / bullet.result - 1) > 0.1) throw std::runtime_error("the two piles are not alike");
        for (const Contender& ours : std::span(all).first(hosts.size()))
            report.want_at_least("1,000 boxes against Bullet: " + ours.name, 1, bullet.median() / ours.median());
    }
    report.want_at_most("a box's cost among 16,000, against that among 1,000", 1.5, costs[3] / costs[1]);
}

}  // namespace rparticle::bench
