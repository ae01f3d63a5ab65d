// A flock of 100,000 against one of 10,000, at the same density.
#include <fmt/core.h>

#include <cmath>
#include <deque>

#include "assets.h"
#include "sections/sections.h"
#include "stage/player.h"

namespace rparticle::bench {

void time_flocks(const Settings& settings, Report& report) {
    constexpr double step = 1.0 / 60;
    constexpr std::array<uint32_t, 2> counts = {10'000, 100'000};
    std::deque<Host> hosts;
    std::deque<Player> players;
    std::vector<Work> steppers;
    for (const uint32_t count : counts) {
        const Host& host = hosts.emplace_back(nullptr, 1);
        Player& player =
            players.emplace_back(host, host.load(read_asset(fmt::format("flock-{}", count))), RP_BACKEND_CPU, 0);
        player.play(1);
        steppers.emplace_back([&player] { player.play(step); });
    }
    const std::vector<Timing> timings = time_in_turns(steppers, settings.rounds);
    start_table("Flocks", {"Birds", "Mean speed", "ns a particle-step"});
    for (size_t i = 0; i < counts.size(); ++i) {
        const Particles birds = players[i].particles(0);
        double speed = 0;
        for (const auto& [x, y, z] : birds.velocities) speed += std::hypot(x, y, z) / counts[i];
        if (std::isnan(speed) || speed < 2.4 || speed > 8)
            throw std::runtime_error("the birds do not fly as they should");
        fmt::print("| {} | {:.2f} m/s | {:.0f} |\n", birds.count, speed, timings[i].median / counts[i]);
    }
    report.want_at_most("a bird's cost among 100,000, against that among 10,000", 1.5,
                        timings[1].median / timings[0].median / 10);
}

}  // namespace rparticle::bench
