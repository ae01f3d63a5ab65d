#include "live/theatre.h"

#include <algorithm>

namespace rparticle {
namespace {

/// Counting the particles on the device means copying them all.
constexpr std::chrono::milliseconds device_count_interval(200);

Program::Look look_for(const Build& effect, const PreviewSettings& settings) {
    if (settings.shows_overdraw) return Program::Look::Overdraw;
    return settings.shows_colliders && effect.has_scenery ? Program::Look::WithColliders : Program::Look::Bare;
}

}  // namespace

Theatre::Theatre(const Gpu::Listener& on_validation_message)
    : gpu_(on_validation_message),
      host_(&gpu_, std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U)),
      painter_(gpu_) {
    host_.check(rp_context_set_interpolation(host_.context(), 1));
}

bool Theatre::cast(const Playable& effect, const PreviewSettings& settings) {
    if (!effect) {
        has_changed_ = has_changed_ || shown_;
        scout_.reset();
        understudy_.reset();
        shown_.reset();
        return std::exchange(script_, {}).program != nullptr;
    }
    Script script{script_.program, settings.on_gpu, settings.seed, settings.moves, settings.parameters};
    const Program::Look look = look_for(*effect, settings);
    if (!script.program || script.program->effect != effect || script.program->look != look)
        script.program = std::make_shared<Program>(host_, effect, look);
    if (script == script_) return false;
    script_ = std::move(script);
    if (shown_ && shown_->script() != script_ && shown_->retune(script_)) has_changed_ = true;
    statuses_expire_ = {};
    return true;
}

bool Theatre::can_show(double seconds) const {
    if (!script_.program) return true;
    return shown_ && shown_->script() == script_ && !shown_->is_past(seconds) && (shown_->is_exact() || !insists_);
}

bool Theatre::play_until(double seconds, Clock::time_point deadline) {
    if (can_show(seconds)) insists_ = false;
    if (!shown_ || shown_->is_past(seconds) || shown_->seconds() == seconds) return true;
    const bool arrives = shown_->play_until(seconds, deadline);
    has_changed_ = has_changed_ || arrives;
    return arrives;
}

double Theatre::rehearse_until(double seconds, Clock::time_point deadline) {
    const bool is_on_its_way =
        understudy_ && understudy_->script() == script_ && understudy_->is_exact() && !understudy_->is_past(seconds);
    if (!is_on_its_way && !(understudy_ && understudy_->restart(script_))) {
        understudy_.reset();
        understudy_ = std::make_unique<Take>(gpu_, host_, script_, shown_.get());
    }
    const double before = understudy_->seconds();
    if (!understudy_->play_until(seconds, deadline)) return understudy_->seconds() - before;
    std::swap(shown_, understudy_);
    shown_->set_hidden(false);
    if (understudy_) understudy_->set_hidden(true);
    insists_ = false;
    has_changed_ = true;
    statuses_expire_ = {};
    return seconds - before;
}

void Theatre::start_framing(double length_seconds, const Framing& framing) {
    Script bare = script_;
    if (bare.program->look != Program::Look::Bare)
        bare.program = std::make_shared<Program>(host_, bare.program->effect, Program::Look::Bare);
    scout_.reset();
    scout_ = std::make_unique<Scout>(gpu_, host_, std::move(bare), shown_.get(), length_seconds, framing);
}

std::optional<Camera> Theatre::frame_until(Clock::time_point deadline) {
    if (shown_) shown_->set_hidden(true);
    const std::optional<Camera> camera = scout_->work_until(deadline);
    if (shown_) shown_->set_hidden(false);
    if (camera) scout_.reset();
    return camera;
}

PreviewFrame Theatre::draw(Painter::Order order, bool with_bounds, bool is_playing) {
    if (shown_) order.is_heat_map = shown_->script().program->look == Program::Look::Overdraw;
    PreviewFrame frame = painter_.paint(host_, order);
    has_changed_ = false;
    if (!shown_) return frame;
    if (with_bounds || !is_playing || !shown_->script().on_gpu || Clock::now() >= statuses_expire_) {
        statuses_ = shown_->statuses(with_bounds);
        statuses_expire_ = Clock::now() + device_count_interval;
    }
    frame.seconds = seconds();
    frame.effect_position = shown_->position();
    frame.systems = statuses_;
    return frame;
}

}  // namespace rparticle
