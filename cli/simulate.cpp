#include <fmt/format.h>

#include <algorithm>

#include "effect_files.h"
#include "playing.h"

namespace rparticle::cli {
namespace {

std::string csv_field(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string field = "\"";
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
}

void append_rows(const PlayedSystem& system, std::string& csv) {
    const std::string name = csv_field(system.info.name);
    const Particles& particles = system.particles;
    const auto out = std::back_inserter(csv);
    for (size_t i = 0; i < particles.count; ++i) {
        csv += name + ',';
        if (!particles.ids.empty()) fmt::format_to(out, "{}", particles.ids[i]);
        csv += ',';
        if (!particles.ages.empty()) fmt::format_to(out, "{}", particles.ages[i]);
        for (const auto* vectors : {&particles.positions, &particles.velocities}) {
            for (size_t axis = 0; axis < 3; ++axis) {
                csv += ',';
                // Adding zero turns -0 into 0.
                if (!vectors->empty()) fmt::format_to(out, "{}", (*vectors)[i][axis] + 0.0F);
            }
        }
        csv += "\r\n";
    }
}

}  // namespace

int simulate(const PlayOptions& options) {
    const std::unique_ptr<Gpu> gpu = options.on_vulkan ? std::make_unique<Gpu>() : nullptr;
    const Host host(gpu.get(), options.threads);
    const std::optional<LoadedEffect> effect = load_to_play(host, options, {.keep_state = true}, {options.output});
    if (!effect) return exit_failure;
    Take take(host, effect->asset, options);
    take.play_until(nearest_step(host, effect->asset, options.seconds));
    std::vector<PlayedSystem> systems = read_systems(host, *effect, take.player);
    report_playing(host, gpu.get(), systems, options, options.seconds);
    std::ranges::sort(systems, {}, [](const PlayedSystem& system) { return std::string_view(system.info.name); });
    std::string csv = "system,id,age,px,py,pz,vx,vy,vz\r\n";
    for (const PlayedSystem& system : systems) append_rows(system, csv);
    return write_output(options.output, csv) ? 0 : exit_failure;
}

}  // namespace rparticle::cli
