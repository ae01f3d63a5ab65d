#include "playing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "arguments.h"
#include "document/value_check.h"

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

std::pair<double, std::string> read_message(const Host& host, rp_asset asset, const std::string& order) {
    const size_t equals = order.find('=');
    const auto time = equals == std::string::npos ? std::nullopt : parse_numbers(order.substr(0, equals), ',');
    if (!time || time->size() != 1 || time->front() < 0)
        throw WrongCall("--send: expected SECONDS=NAME, not " + in_quotes(order));
    const std::string name = order.substr(equals + 1);
    std::vector<std::string> known;
    for (uint32_t i = 0; i < host.info(asset).message_count; ++i) {
        const char* heard = nullptr;
        host.check(rp_asset_get_message(host.context(), asset, i, &heard));
        if (known.emplace_back(heard) == name) return {nearest_step(host, asset, time->front()), name};
    }
    throw std::runtime_error("--send: the effect listens for no message " + in_quotes(name) + suggestion(name, known));
}

}  // namespace

Take::Take(const Host& host, rp_asset asset, const PlayOptions& options)
    : player(host, asset, options.on_vulkan ? RP_BACKEND_VULKAN : RP_BACKEND_CPU, options.seed),
      playback{options.velocity, options.frame_seconds},
      host_(host),
      step_(host.info(asset).step_seconds) {
    for (const std::string& setting : options.settings) apply_setting(host, player, setting);
    for (const std::string& setting : options.anchors) place_anchor(host, player, setting);
    for (const std::string& order : options.messages) orders_.insert(read_message(host, asset, order));
    if (options.stop_seconds) orders_.emplace(nearest_step(host, asset, *options.stop_seconds), std::nullopt);
}

void Take::play_until(double seconds) {
    for (; !orders_.empty() && seconds > orders_.begin()->first + step_ / 2; orders_.erase(orders_.begin())) {
        const auto& [time, message] = *orders_.begin();
        advance_to(time);
        host_.check(message ? rp_instance_send(host_.context(), player.instance, message->c_str())
                            : rp_instance_stop(host_.context(), player.instance));
    }
    advance_to(seconds);
}

void Take::advance_to(double seconds) {
    player.advance(std::max(seconds - now_, 0.0), playback);
    now_ = std::max(now_, seconds);
}

double nearest_step(const Host& host, rp_asset asset, double seconds) {
    const double step = host.info(asset).step_seconds;
    return std::round(seconds / step) * step;
}

std::optional<LoadedEffect> load_to_play(const Host& host, const PlayOptions& options, const BuildOptions& building,
                                         const std::vector<std::string>& outputs) {
    for (const std::string& output : outputs) refuse_overwriting(options.input, output);
    std::optional<LoadedEffect> effect = load_effect(host, options.input, options.fragments, building);
    if (!effect) return std::nullopt;
    for (const std::filesystem::path& input : effect->inputs) {
        for (const std::string& output : outputs) refuse_overwriting(input.string(), output);
    }
    return effect;
}

std::vector<PlayedSystem> read_systems(const Host& host, const LoadedEffect& effect, const Player& player) {
    std::vector<PlayedSystem> systems(host.info(effect.asset).system_count - (effect.without_scenery ? 1 : 0));
    for (uint32_t index = 0; index < systems.size(); ++index)
        systems[index] = {host.info(effect.asset, index), player.particles(index)};
    return systems;
}

void report_playing(const Host& host, const Gpu* gpu, const Player& player, const std::vector<PlayedSystem>& systems,
                    const PlayOptions& options, double seconds) {
    Diagnostics diagnostics;
    size_t living = 0;
    for (const auto& [info, particles] : systems) {
        living += particles.count;
        if (particles.dropped == 0) continue;
        diagnostics.warning(options.input, {},
                            fmt::format("system {}: {} births were dropped, as its capacity is {}",
                                        in_quotes(info.name), particles.dropped, info.capacity));
    }
    rp_script_status script{sizeof script};
    host.check(rp_instance_get_script(host.context(), player.instance, &script));
    if (script.loops > 0)
        diagnostics.warning(
            options.input, {},
            fmt::format("its script went round in a loop, which was cut in {} steps; it ended in state {}",
                        script.loops, in_quotes(script.state)));
    report(diagnostics);
    if (options.verbose) {
        const std::string cpu = fmt::format("the CPU ({}, {} {})", rp_context_simd(host.context()), options.threads,
                                            options.threads == 1 ? "thread" : "threads");
        fmt::print(stderr, "Simulated {:g} s on {}: {} particles live.\n", seconds,
                   options.on_vulkan ? gpu->properties.deviceName : cpu, living);
    }
}

}  // namespace rparticle::cli
