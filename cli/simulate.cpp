#include <algorithm>

#include "effect_files.h"
#include "particle_tables.h"

namespace rparticle::cli {

int simulate(const SimulateOptions& simulating) {
    const PlayOptions& options = simulating.play;
    const std::unique_ptr<Gpu> gpu = options.on_vulkan ? std::make_unique<Gpu>() : nullptr;
    const Host host(gpu.get(), options.threads);
    const std::optional<LoadedEffect> effect = load_to_play(host, options, {.keep_state = true}, {options.output});
    if (!effect) return exit_failure;
    Take take(host, effect->asset, options);
    take.play_until(nearest_step(host, effect->asset, options.seconds));
    std::vector<PlayedSystem> systems = read_systems(host, *effect, take.player);
    report_playing(host, gpu.get(), take.player, systems, options, options.seconds);
    std::ranges::sort(systems, {}, [](const PlayedSystem& system) { return std::string_view(system.info.name); });
    const bool as_ply = simulating.format.empty() ? has_extension(options.output, ".ply") : simulating.format == "ply";
    return write_output(options.output, as_ply ? ply_table(systems) : csv_table(systems)) ? 0 : exit_failure;
}

}  // namespace rparticle::cli
