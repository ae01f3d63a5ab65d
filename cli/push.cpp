#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "effect_files.h"
#include "tuning/sender.h"

namespace rparticle::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Game = link::Sender::Game;

/// Returns whether it has the effect now.
bool say_outcome(const Game& game, const std::string& effect) {
    const std::string problem = game.verdict ? game.verdict->problem : game.problem;
    if (!problem.empty()) {
        fmt::print(stderr, "rparticle: error: {}: {}\n", game.address.text(), problem);
        return false;
    }
    const bool kept_particles = game.verdict && game.verdict->kept_particles;
    fmt::print("{}: {} {} {}\n", game.address.text(), game.name,
               kept_particles ? "has the new numbers of" : "has replaced", in_quotes(effect));
    return true;
}

}  // namespace

int push(const PushOptions& options) {
    link::Sender sender({"rparticle push", rplink::Role::Editor, link::token_from_environment()});
    try {
        if (options.addresses.empty()) sender.connect({});
        for (const std::string& address : options.addresses) sender.connect(link::Address::parse(address));
    } catch (const std::invalid_argument& error) {
        throw WrongCall(std::string("--to: ") + error.what());
    }
    const Host host(nullptr, 1);
    std::optional<LoadedEffect> effect =
        load_effect(host, options.input, options.fragments, {.preview = true, .keeps_bounds = true});
    if (!effect) return exit_failure;
    const std::string name = options.name.empty() ? std::filesystem::path(options.input).stem().string() : options.name;
    sender.push(name, std::make_shared<std::string>(std::move(effect->bytes)));

    bool succeeded = true;
    for (const Clock::time_point began = Clock::now(); !sender.games().empty();) {
        if (!sender.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        const bool is_patient = Clock::now() - began < std::chrono::duration<double>(options.wait_seconds);
        const auto done = std::ranges::find_if(
            sender.games(), [&](const Game& game) { return game.verdict || (!game.problem.empty() && !is_patient); });
        if (done == sender.games().end()) continue;
        succeeded = say_outcome(*done, name) && succeeded;
        sender.disconnect(link::Address(done->address));
    }
    return succeeded ? 0 : exit_failure;
}

}  // namespace rparticle::cli
