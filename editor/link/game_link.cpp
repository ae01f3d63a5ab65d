#include "link/game_link.h"

#include <algorithm>
#include <utility>

#include "model/graph_edits.h"
#include "targets/asset_writer.h"

namespace rparticle::editor {
namespace {

constexpr int poll_ms = 8;

std::unique_ptr<link::Sender> make_sender(const std::string& token) {
    return std::make_unique<link::Sender>(link::Node::Settings{"editor", rplink::Role::Editor, token});
}

}  // namespace

GameLink::GameLink(Session& session) : session_(session), sender_(make_sender(token_)) {
    connect(&session, &Session::changed, this, [this] { is_stale_ = true; });
    connect(&session, &Session::opened, this, [this] {
        was_recording_ = false;
        asset_.reset();
        set_name({});
    });
    connect(&timer_, &QTimer::timeout, this, &GameLink::poll);
}

GameLink::~GameLink() {
    stop_.request_stop();
}

void GameLink::connect_to(const link::Address& address, const std::string& token) {
    const bool had_games = !sender_->games().empty();
    if (token == token_) {
        sender_->connect(address);
    } else {
        std::unique_ptr<link::Sender> other = make_sender(token);
        for (const link::Sender::Game& game : sender_->games()) other->connect(game.address);
        other->connect(address);
        was_recording_ = false;
        if (sender_->is_recording() && !sender_->take().samples.empty()) Q_EMIT recorded(sender_->take());
        sender_ = std::move(other);
        token_ = token;
    }
    // With no games, nothing has been built of the latest edits.
    if (!had_games) asset_.reset();
    is_stale_ = true;
    sender_->push(name(), asset_);
    timer_.start(poll_ms);
}

void GameLink::disconnect_from(const link::Address& address) {
    sender_->disconnect(address);
    Q_EMIT changed();
}

void GameLink::set_name(const std::string& name) {
    name_ = name;
    is_stale_ = true;
    sender_->push(this->name(), asset_);
    Q_EMIT changed();
}

std::string GameLink::name() const {
    return name_.empty() ? session_.file().stem().string() : name_;
}

void GameLink::poll() {
    was_recording_ = was_recording_ || sender_->is_recording();
    bool has_news = sender_->poll();
    if (building_.valid() && building_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        finish_build();
        has_news = true;
    }
    if (is_stale_ && !building_.valid() && !sender_->games().empty()) start_build();
    if (!sender_->is_recording() && std::exchange(was_recording_, false) && !sender_->take().samples.empty())
        Q_EMIT recorded(sender_->take());
    if (sender_->games().empty() && !building_.valid()) timer_.stop();
    if (has_news) Q_EMIT changed();
}

void GameLink::start_build() {
    if (!compiler_) {
        compiler_ = std::make_unique<Compiler>();
        compiler_->fragment_folders = session_.fragment_folders();
        compiler_->shaders.threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
        compiler_->shaders.stop = stop_.get_token();
    }
    is_stale_ = false;
    building_ = std::async(std::launch::async, [this, name = name(), file = session_.file(),
                                                text = write_json(for_preview(session_.json(), {}))] {
        Diagnostics diagnostics;
        const std::optional<Build> build =
            compiler_->build(text, file, {.preview = true, .keeps_bounds = true}, diagnostics);
        if (!build)
            return Outcome{.name = name, .problem = "The effect has an error, so the games keep the last good one."};
        return Outcome{name, std::make_shared<std::string>(write_asset(build->asset))};
    });
}

void GameLink::finish_build() {
    try {
        const Outcome outcome = building_.get();
        problem_ = outcome.problem;
        if (!outcome.asset || outcome.name != name()) return;
        sender_->push(outcome.name, outcome.asset);
        asset_ = outcome.asset;
    } catch (const std::exception& error) {
        problem_ = std::string("The effect cannot be sent: ") + error.what();
    }
}

}  // namespace rparticle::editor
