#include "playing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "arguments.h"
#include "document/value_check.h"
#include "effect_files.h"

namespace rparticle::cli {
namespace {

std::optional<std::vector<double>> parse_value(const std::string& text) {
    if (text == "true" || text == "false") return std::vector{text == "true" ? 1.0 : 0.0};
    if (!text.starts_with('#')) return parse_numbers(text, ',');
    Diagnostics ignored;
    const std::optional<Constant> color = check_constant(Json::string(text), Reporter("", ignored));
    return color ? std::optional(std::vector<double>(color->numbers.begin(), color->numbers.end())) : std::nullopt;
}

void apply_setting(const Host& host, const Player& player, const std::string& setting) {
    // An id may hold an equals sign, and a value cannot.
    const size_t equals = setting.rfind('=');
    const auto numbers = equals == std::string::npos ? std::nullopt : parse_value(setting.substr(equals + 1));
    if (!numbers)
        throw WrongCall(
            "--set: expected ID=NUMBER, ID=X,Y,Z, ID=#RRGGBB, ID=true or ID=false, with numbers up to 1e18, not " +
            in_quotes(setting));
    const std::string id = setting.substr(0, equals);
    std::vector<float> values(numbers->begin(), numbers->end());
    std::vector<std::string> known;
    for (const rp_parameter_info& parameter : host.parameters(player.asset)) {
        if (known.emplace_back(parameter.name) != id) continue;
        if (parameter.type == RP_PARAMETER_COLOR && values.size() == 3) values.push_back(1);
        host.check(rp_instance_set_parameter(host.context(), player.instance, id.c_str(), values.data(),
                                             static_cast<uint32_t>(values.size())));
        return;
    }
    throw std::runtime_error("--set: the effect has no parameter " + in_quotes(id) + suggestion(id, known));
}

void place_anchor(const Host& host, const Player& player, const std::string& setting) {
    const size_t equals = setting.rfind('=');
    const auto numbers = equals == std::string::npos ? std::nullopt : parse_numbers(setting.substr(equals + 1), ',');
    if (!numbers || numbers->size() != 3) throw WrongCall("--anchor: expected NAME=X,Y,Z, not " + in_quotes(setting));
    const std::string name = setting.substr(0, equals);
    std::vector<std::string> known;
    for (const rp_anchor_info& anchor : host.anchors(player.asset)) {
        if (known.emplace_back(anchor.name) != name) continue;
        rp_transform place = anchor.initial;
        std::ranges::copy(*numbers, place.position);
        host.check(rp_instance_teleport_anchor(host.context(), player.instance, anchor.name, &place));
        return;
    }
    throw std::runtime_error("--anchor: the effect has no anchor " + in_quotes(name) + suggestion(name, known));
}

}  // namespace

std::unique_ptr<Player> play_effect(const Host& host, const PlayOptions& options, bool keep_state) {
    refuse_overwriting(options.input, options.output);
    const std::optional<LoadedEffect> effect =
        load_effect(host, options.input, options.fragments, {.keep_state = keep_state});
    if (!effect) return nullptr;
    for (const std::filesystem::path& input : effect->inputs) refuse_overwriting(input.string(), options.output);
    auto player = std::make_unique<Player>(host, effect->asset, options.on_vulkan ? RP_BACKEND_VULKAN : RP_BACKEND_CPU,
                                           options.seed);
    for (const std::string& setting : options.settings) apply_setting(host, *player, setting);
    for (const std::string& setting : options.anchors) place_anchor(host, *player, setting);
    const Playback playback{options.velocity, options.frame_seconds};
    const double step = host.info(effect->asset).step_seconds;
    const double playing = std::round(std::min(options.seconds, options.stop_seconds.value_or(options.seconds)) / step);
    player->play(playing * step, playback);
    if (const double stopped = std::round(options.seconds / step) - playing; stopped > 0) {
        host.check(rp_instance_stop(host.context(), player->instance));
        player->play(stopped * step, playback);
    }
    return player;
}

std::vector<PlayedSystem> read_systems(const Host& host, const Gpu* gpu, const Player& player,
                                       const PlayOptions& options) {
    std::vector<PlayedSystem> systems;
    Diagnostics diagnostics;
    size_t living = 0;
    for (uint32_t index = 0; index < host.info(player.asset).system_count; ++index) {
        const auto& [info, particles] =
            systems.emplace_back(PlayedSystem{host.info(player.asset, index), player.particles(index)});
        living += particles.count;
        if (particles.dropped == 0) continue;
        diagnostics.warning(options.input, {},
                            fmt::format("system {}: {} births were dropped, as its capacity is {}",
                                        in_quotes(info.name), particles.dropped, info.capacity));
    }
    report(diagnostics);
    if (options.verbose) {
        const std::string cpu = fmt::format("the CPU ({}, {} {})", rp_context_simd(host.context()), options.threads,
                                            options.threads == 1 ? "thread" : "threads");
        fmt::print(stderr, "Simulated {} s on {}: {} particles live.\n", options.seconds,
                   options.on_vulkan ? gpu->properties.deviceName : cpu, living);
    }
    return systems;
}

}  // namespace rparticle::cli
