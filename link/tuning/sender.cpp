#include "tuning/sender.h"

#include <algorithm>
#include <utility>

#include "tuning/take_file.h"
#include "wire/patch.h"

namespace rparticle::link {

void Sender::connect(const Address& address) {
    node_.dial(address);
    if (std::ranges::count(games_, address, &Game::address) == 0) games_.push_back({address});
}

void Sender::disconnect(const Address& address) {
    const auto game = std::ranges::find(games_, address, &Game::address);
    if (game == games_.end()) return;
    if (game->peer == recorded_peer_) recorded_peer_ = 0;
    node_.hang_up(address);
    games_.erase(game);
}

void Sender::push(const std::string& effect, std::shared_ptr<const std::string> asset) {
    if (asset && asset->size() > max_payload_bytes)
        throw std::length_error("the asset has " + std::to_string(asset->size() >> 20) + " MiB, and the link carries " +
                                std::to_string(max_payload_bytes >> 20));
    if (!asset || !asset_ || *asset != *asset_) asset_ = std::move(asset);
    const bool is_another = std::exchange(effect_, printable(effect)) != printable(effect);
    if (is_another) recorded_peer_ = 0;
    for (Game& game : games_) {
        if (is_another) send_watch(game);
        send_asset(game);
    }
}

bool Sender::is_up_to_date(const Game& game) const {
    return game.peer != 0 && !game.awaits_verdict && game.asset == asset_ && game.effect == effect_;
}

void Sender::start_recording(const Address& address) {
    stop_recording();
    const auto game = std::ranges::find(games_, address, &Game::address);
    if (game == games_.end()) return;
    recorded_peer_ = game->peer;
    ++takes_;
    take_ = {};
    take_bytes_ = 0;
    send_watch(*game);
}

void Sender::stop_recording() {
    const auto game = std::ranges::find(games_, std::exchange(recorded_peer_, 0), &Game::peer);
    if (game != games_.end()) send_watch(*game);
}

bool Sender::poll() {
    const std::vector<Event> events = node_.poll();
    for (const Event& event : events) {
        const auto game = std::ranges::find(games_, event.peer.address, &Game::address);
        // Without a reason, it is the end of an earlier call that was hung up here.
        if (game != games_.end() && (event.kind != Event::Kind::Dropped || !event.reason.empty()))
            take_event(*game, event);
    }
    return !events.empty();
}

void Sender::take_event(Game& game, const Event& event) {
    const rplink::BodyUnion& body = event.message.body;
    const bool is_recorded = event.peer.id == recorded_peer_;
    if (event.kind == Event::Kind::Dropped) {
        if (is_recorded) recorded_peer_ = 0;
        game = {.address = game.address, .name = game.name, .problem = event.reason};
    } else if (event.kind == Event::Kind::Joined) {
        game = {.address = game.address, .name = event.peer.name, .peer = event.peer.id};
        send_watch(game);
    } else if (const rplink::VerdictT* verdict = body.AsVerdict()) {
        game.verdict = {.problem = printable(verdict->problem), .kept_particles = verdict->kept_particles};
        game.awaits_verdict = false;
    } else if (const rplink::ReportT* report = body.AsReport()) {
        game.report = *report;
    } else if (const rplink::SampleT* sample = body.AsSample()) {
        if (is_recorded && sample->take == takes_) take_sample(*sample);
    } else if (const rplink::CutT* cut = body.AsCut()) {
        if (is_recorded && cut->take == takes_) recorded_peer_ = 0;
    } else {
        node_.drop(game.peer, "it sent a message that is not a game's");
    }
    send_asset(game);
}

void Sender::take_sample(const rplink::SampleT& sample) {
    if (!take_.samples.empty() && sample.seconds <= take_.samples.back()->seconds) return;
    take_bytes_ += encode(rplink::SampleT(sample)).size();
    if (take_bytes_ > max_take_bytes) return stop_recording();
    take_.samples.push_back(std::make_shared<rplink::SampleT>(sample));
}

void Sender::send_watch(const Game& game) {
    node_.send(game.peer, rplink::WatchT{.effect = effect_, .take = game.peer == recorded_peer_ ? takes_ : 0});
}

void Sender::send_asset(Game& game) {
    if (game.peer == 0 || game.awaits_verdict || !asset_ || is_up_to_date(game)) return;
    Patch patch = make_patch(game.asset ? std::string_view(*game.asset) : "", *asset_);
    node_.send(game.peer,
               {rplink::PushT{.effect = effect_, .pieces = std::move(patch.pieces)}, std::move(patch.payload)});
    game.asset = asset_;
    game.effect = effect_;
    game.awaits_verdict = true;
}

}  // namespace rparticle::link
