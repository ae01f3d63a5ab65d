// Times the Vulkan back end beside an über-shader and a hand-written shader. docs/speed.md explains the tables.
#include <fmt/core.h>

#include <cmath>

#include "document/files.h"
#include "hand_storm.h"
#include "played.h"
#include "targets/asset_writer.h"
#include "uber_shader.h"

namespace rparticle::bench {
namespace {

constexpr uint32_t usual_size = 100'000;

/// An engine's frames, from which a median is taken.
struct Times {
    std::vector<rp_vk_timings> frames;

    template <class Part>
    [[nodiscard]] double median_ms(Part part) const {
        std::vector<double> seconds;
        seconds.reserve(frames.size());
        for (const rp_vk_timings& frame : frames) seconds.push_back(std::invoke(part, frame));
        std::ranges::sort(seconds);
        return 1e3 * seconds[seconds.size() / 2];
    }
    /// With bounds.
    [[nodiscard]] double step_ms() const {
        return median_ms([](const rp_vk_timings& frame) { return frame.simulation_seconds + frame.upkeep_seconds; });
    }
};

/// In turns, so that a busy machine slows them all alike.
std::vector<Times> time_in_turns(const std::vector<Engine*>& engines, int rounds, int frames_a_round) {
    std::vector<Times> times(engines.size());
    for (int round = 0; round < rounds; ++round) {
        for (size_t i = 0; i < engines.size(); ++i) {
            // The first frame brings its particles back into the cache, and the second may report that one's times.
            for (int frame = -2; frame < frames_a_round; ++frame) {
                const rp_vk_timings timings = engines[i]->frame();
                if (frame >= 0) times[i].frames.push_back(timings);
            }
        }
    }
    return times;
}

/// Means over the particles.
struct Shape {
    double height = 0;
    double radius = 0;
};

/// Throws unless the right number live, inside bounds that are not loose, and above the floor if there is one.
Shape check_work(const std::string& name, Engine& engine, uint32_t particles, bool has_floor) {
    const auto [positions, bounds] = engine.census();
    const auto living = static_cast<double>(positions.size());
    if (std::abs(living - particles) > 0.01 * particles)
        throw std::runtime_error(fmt::format("{} has {} particles, not {}", name, living, particles));
    for (size_t axis = 0; axis < 3; ++axis) {
        const auto [least, most] = std::ranges::minmax(positions, {}, [&](const auto& place) { return place[axis]; });
        for (const double margin : {least[axis] - bounds.lowest[axis], bounds.highest[axis] - most[axis]}) {
            if (std::isnan(margin) || margin < 0 || margin >= 0.5)
                throw std::runtime_error(name + " has the wrong bounds");
        }
        if (has_floor && axis == 1 && least[axis] < -1e-4)
            throw std::runtime_error(fmt::format("{} has a particle {} m below the floor", name, -least[axis]));
    }
    Shape shape;
    for (const auto& [x, y, z] : positions) {
        shape.height += y / living;
        shape.radius += std::hypot(x, z) / living;
    }
    return shape;
}

void check_alike(const std::string& name, const Shape& shape, const Shape& ours) {
    if (std::abs(shape.height / ours.height - 1) < 0.02 && std::abs(shape.radius / ours.radius - 1) < 0.02) return;
    throw std::runtime_error(fmt::format("{} has a mean height and radius of {} and {} m, and rparticle {} and {} m",
                                         name, shape.height, shape.radius, ours.height, ours.radius));
}

void print_target(const std::string& what, double ratio, const char* bound, double limit, bool holds) {
    fmt::print("{}: {:.2f}×; the target is {} {}×, and {}.\n", what, ratio, bound, limit,
               holds ? "holds" : "is missed");
}

void compare_storms(const Gpu& gpu, uint32_t particles) {
    Played ours(gpu, write_asset(build_effect(effect_text(storm_nodes(), particles)).asset));
    Played uber(gpu, write_asset(build_uber_effect(storm_nodes(), particles)));
    HandStorm hand(gpu, particles);
    const std::vector<Engine*> engines = {&ours, &uber, &hand};
    const std::array names = {"rparticle", "über-shader", "hand-written shader"};
    const std::array bytes = {ours.bytes_per_particle(), uber.bytes_per_particle(), HandStorm::bytes_per_particle};
    const std::vector<Times> times = time_in_turns(engines, 9, 3);
    const Shape shape = check_work(names[0], ours, particles, true);

    fmt::print(
        "\n| Storm of {} | ms a step | Of that, bounds and reports | ns a particle-step | Bytes a particle |\n"
        "| --- | --- | --- | --- | --- |\n",
        particles);
    for (size_t i = 0; i < engines.size(); ++i) {
        check_alike(names[i], check_work(names[i], *engines[i], particles, true), shape);
        const double upkeep = times[i].median_ms(&rp_vk_timings::upkeep_seconds);
        fmt::print("| {} | {:.3f} | {} | {:.2f} | {} |\n", names[i], times[i].step_ms(),
                   upkeep > 0 ? fmt::format("{:.3f}", upkeep) : "not apart", 1e6 * times[i].step_ms() / particles,
                   bytes[i]);
    }
    const double speed = times[1].step_ms() / times[0].step_ms();
    const double cost = times[0].step_ms() / times[2].step_ms();
    fmt::print("\n");
    print_target("Speed against the über-shader", speed, "at least", 2, speed >= 2);
    print_target("Time against the hand-written shader", cost, "at most", 1.2, cost <= 1.2);
}

void compare_frames(const Gpu& gpu) {
    const auto compiled = [](const std::string& text) { return write_asset(build_effect(text).asset); };
    Played storm(gpu, compiled(effect_text(storm_nodes(), usual_size)));
    Played systems(gpu, compiled(effect_text(storm_nodes(), usual_size / 8, 8)));
    Played single(gpu, compiled(effect_text(fountain_nodes(), usual_size, 1, true)));
    Played crowd(gpu, compiled(effect_text(fountain_nodes(), 100, 1, true)), usual_size / 100);
    const std::array all = {&storm, &systems, &single, &crowd};
    const std::array names = {"storm", "storm in 8 systems", "fountain", "crowd of 1,000 fountains"};
    const std::vector<Times> steps = time_in_turns({all.begin(), all.end()}, 9, 3);
    for (Played* played : all) played->draws = true;
    const std::vector<Times> drawn = time_in_turns({all.begin(), all.end()}, 2, 2);

    fmt::print(
        "\n| {} particles | Simulation, ms | Bounds and reports | Sort | Draw | Dispatches a step | Barriers a step "
        "| Dispatches a frame | Barriers a frame | Draws |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- | "
        "--- |\n",
        usual_size);
    for (size_t i = 0; i < all.size(); ++i) {
        Played& played = *all[i];
        // A fountain of 100 has a step without a birth now and then, which records less.
        CommandCounts step = played.step_counts;
        CommandCounts frame = played.frame_counts;
        played.frame();
        if (played.step_counts.dispatches > step.dispatches)
            std::tie(step, frame) = {played.step_counts, played.frame_counts};
        check_work(names[i], played, usual_size, &played == &storm || &played == &systems);
        fmt::print("| {} | {:.3f} | {:.3f} | {:.3f} | {:.3f} | {} | {} | {} | {} | {} |\n", names[i],
                   steps[i].median_ms(&rp_vk_timings::simulation_seconds),
                   steps[i].median_ms(&rp_vk_timings::upkeep_seconds), drawn[i].median_ms(&rp_vk_timings::sort_seconds),
                   drawn[i].median_ms(&rp_vk_timings::draw_seconds), step.dispatches, step.barriers, frame.dispatches,
                   frame.barriers, frame.draws);
    }
    const double cost = steps[3].step_ms() / steps[2].step_ms();
    fmt::print("\n");
    print_target("The crowd's time against one fountain", cost, "at most", 2, cost <= 2);
}

/// The scenes of physics/scenes.h, in their third and fourth seconds.
void time_bodies(const Gpu& gpu, bool is_software) {
    fmt::print(
        "\n| Bodies | Points or boxes | Mean height | ms a step | Dispatches a step |\n| --- | --- | --- | --- | --- "
        "|\n");
    for (const std::string_view name : {"cloth-20", "rigid-10", "debris-10", "rigid-40"}) {
        if (is_software && name == "rigid-40") continue;
        const std::string path = fmt::format("{}/{}.rparticle", RPARTICLE_BENCH_EFFECTS, name);
        std::string problem;
        const std::optional<std::string> text = read_file(path, SIZE_MAX / 2, problem);
        if (!text) throw std::runtime_error(fmt::format("{}: {}", path, problem));
        Played played(gpu, write_asset(build_effect(*text).asset));
        const Times times = time_in_turns({&played}, 1, 120)[0];
        const CommandCounts counts = played.step_counts;
        const std::vector<std::array<float, 3>> positions = played.census().positions;
        double height = 0;
        for (const auto& place : positions) height += place[1] / static_cast<double>(positions.size());
        fmt::print("| {} | {} | {:.2f} m | {:.3f} | {} |\n", name, positions.size(), height, times.step_ms(),
                   counts.dispatches);
    }
}

int run(std::span<char*> arguments) {
    const bool wants_million = arguments.size() == 1 && std::string_view(arguments[0]) == "--million";
    if (!arguments.empty() && !wants_million) {
        fmt::print(stderr, "usage: rparticle-bench-gpu [--million]\nA GPU runs the storm of a million unasked.\n");
        return 2;
    }
    const Gpu gpu;
    const bool is_software = gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    fmt::print("Vulkan device: {}{}\n", &gpu.properties.deviceName[0],
               is_software ? ". It runs on the CPU, so its times and ratios are not those of a GPU." : "");
    compare_storms(gpu, usual_size);
    if (wants_million || !is_software) compare_storms(gpu, 10 * usual_size);
    compare_frames(gpu);
    time_bodies(gpu, is_software);
    return 0;
}

}  // namespace
}  // namespace rparticle::bench

int main(int count, char** arguments) {
    try {
        return rparticle::bench::run(std::span(arguments, count).subspan(1));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "rparticle-bench-gpu: %s\n", error.what());
        return 1;
    }
}
