#include "live/preview.h"

#include <algorithm>
#include <cmath>
#include <thread>

#include "live/threads.h"

namespace rparticle {
namespace {

constexpr double latest_seconds = 1e6;

Gpu::Listener& validation_listener() {
    static Gpu::Listener listener;
    return listener;
}

}  // namespace

/// Apart from the exchange, this is for the thread that made the preview alone.
struct Preview::State {
    explicit State(std::function<void()> on_news) : exchange(std::move(on_news)) {}

    /// Hands on all the wishes but the effect, which comes from the building thread.
    void send() {
        exchange.wish([&](Wishes& shared) {
            Wishes sent = wishes;
            if (sent.clearings == shared.clearings) {
                sent.effect = shared.effect;
                sent.effect_serial = shared.effect_serial;
            }
            shared = std::move(sent);
        });
    }

    /// Framing waits for the effect that is being built.
    void send_framing() {
        if (!wants_framing || answered != ordered || !effect) return;
        wants_framing = false;
        ++wishes.framings;
        send();
    }

    Wishes wishes;
    Playable effect;
    EffectInfo info;
    /// Serials of orders: the last that was given, the last that was built, and the last that succeeded.
    uint64_t ordered = 0;
    uint64_t answered = 0;
    uint64_t succeeded = 0;
    Progress progress;
    double seconds = 0;
    bool wants_framing = false;

    Exchange exchange;
    std::jthread builder;
    std::jthread player;
};

Preview::Preview(std::vector<std::filesystem::path> fragment_folders, QObject* parent)
    : QObject(parent), state_(std::make_unique<State>([this] {
          QMetaObject::invokeMethod(this, &Preview::take_news, Qt::QueuedConnection);
      })) {
    state_->builder = std::jthread(run_builds, std::ref(state_->exchange), std::move(fragment_folders));
    state_->player = std::jthread(run_playing, std::ref(state_->exchange), validation_listener());
}

Preview::~Preview() {
    state_->builder.request_stop();
}

void Preview::validate(std::function<void(const std::string&)> listener) {
    validation_listener() = std::move(listener);
}

void Preview::show(std::string bytes, std::filesystem::path file) {
    const bool was_busy = is_busy();
    state_->exchange.order(BuildOrder{++state_->ordered, std::move(bytes), std::move(file)});
    if (!was_busy) Q_EMIT state_changed();
}

void Preview::clear() {
    State& state = *state_;
    state.exchange.order(std::nullopt);
    state.wishes.effect_serial = state.answered = state.succeeded = state.ordered;
    state.effect = nullptr;
    state.info = {};
    state.wants_framing = false;
    state.wishes.settings.parameters.clear();
    state.wishes.settings.messages.clear();
    state.wishes.settings.recorded.reset();
    state.wishes.settings.length_seconds.reset();
    ++state.wishes.clearings;
    seek(0);
    Q_EMIT state_changed();
}

const PreviewSettings& Preview::settings() const {
    return state_->wishes.settings;
}

void Preview::set_settings(const PreviewSettings& settings) {
    if (settings == state_->wishes.settings) return;
    state_->wishes.settings = settings;
    ++state_->wishes.demands;
    state_->send();
    Q_EMIT state_changed();
}

void Preview::set_view(const Camera& camera, QSize pixels) {
    state_->wishes.camera = camera;
    state_->wishes.pixels = pixels;
    state_->send();
}

void Preview::find_framing() {
    state_->wants_framing = true;
    state_->send_framing();
}

bool Preview::is_playing() const {
    return state_->wishes.is_playing;
}

void Preview::set_playing(bool playing) {
    if (playing == is_playing()) return;
    state_->wishes.is_playing = playing;
    ++state_->wishes.demands;
    state_->send();
    Q_EMIT state_changed();
}

double Preview::seconds() const {
    return state_->seconds;
}

double Preview::length_seconds() const {
    return length_of(state_->effect.get(), settings());
}

void Preview::seek(double seconds) {
    State& state = *state_;
    const bool was_busy = is_busy();
    state.seconds = state.wishes.seek_seconds = std::isnan(seconds) ? 0 : std::clamp(seconds, 0.0, latest_seconds);
    ++state.wishes.seeks;
    ++state.wishes.demands;
    state.send();
    Q_EMIT time_changed(state.seconds);
    if (!was_busy) Q_EMIT state_changed();
}

void Preview::send(const std::string& message) {
    PreviewSettings changed = settings();
    std::erase_if(changed.messages, [&](const SentMessage& sent) { return sent.seconds > seconds(); });
    changed.messages.push_back({seconds(), message});
    set_settings(changed);
}

void Preview::deliver(link::Letter letter) {
    state_->exchange.deliver(std::move(letter));
}

std::vector<link::Letter> Preview::take_letters() {
    return state_->exchange.take_posted();
}

const EffectInfo& Preview::effect() const {
    return state_->info;
}

bool Preview::is_busy() const {
    const State& state = *state_;
    return state.answered != state.ordered || state.progress.effect_serial < state.succeeded ||
           state.progress.demands != state.wishes.demands || state.progress.is_catching_up;
}

QString Preview::fault() const {
    return QString::fromStdString(state_->progress.fault);
}

void Preview::take_news() {
    State& state = *state_;
    News news = state.exchange.take_news();
    const bool was_busy = is_busy();
    const std::string old_fault = state.progress.fault;
    const double old_seconds = state.seconds;
    const uint64_t clearings = state.wishes.clearings;

    if (news.success && news.success->serial <= state.answered) news.success.reset();
    if (news.failure && news.failure->serial <= state.answered) news.failure.reset();
    if (news.success) {
        state.answered = state.succeeded = news.success->serial;
        state.effect = news.effect;
        state.info = describe_effect(*state.effect);
    }
    if (news.failure) state.answered = news.failure->serial;
    if (news.progress) state.progress = *news.progress;
    if (state.progress.seeks == state.wishes.seeks) state.seconds = state.progress.seconds;
    state.send_framing();
    const bool has_changed = news.success || is_busy() != was_busy || state.progress.fault != old_fault;

    // Whoever takes a signal may clear the preview, and then wants to hear no more of that effect.
    const auto is_current = [&] { return state.wishes.clearings == clearings; };
    if (news.success) Q_EMIT built(news.success->report);
    if (news.failure && is_current()) Q_EMIT built(news.failure->report);
    if (has_changed) Q_EMIT state_changed();
    if (state.seconds != old_seconds) Q_EMIT time_changed(state.seconds);
    if (news.framing && state.progress.clearings == state.wishes.clearings) Q_EMIT framed(*news.framing);
    if (news.frame && state.progress.clearings == state.wishes.clearings) Q_EMIT drawn(*news.frame);
}

}  // namespace rparticle
