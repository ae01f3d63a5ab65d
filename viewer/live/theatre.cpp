#include "live/theatre.h"

#include <algorithm>

namespace rparticle {
namespace {

/// Counting the particles on the device means copying them all.
constexpr std::chrono::milliseconds device_count_interval(200);

/// Cues from longer ago are those that a jump has passed over.
constexpr double stale_cue_seconds = 0.25;

Program::Look look_for(const Build& effect, const PreviewSettings& settings) {
    if (settings.shows_overdraw && settings.member == 0) return Program::Look::Overdraw;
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
        return std::exchange(plan_, {}).program != nullptr;
    }
    Plan plan{plan_.program,       settings.on_gpu,   settings.seed,     settings.moves,
              settings.parameters, settings.messages, settings.recorded, settings.place};
    const Program::Look look = look_for(*effect, settings);
    if (!plan.program || plan.program->effect != effect || plan.program->look != look)
        plan.program = std::make_shared<Program>(host_, effect, look);
    if (plan == plan_) return false;
    plan_ = std::move(plan);
    if (shown_ && shown_->plan() != plan_ && shown_->retune(plan_)) has_changed_ = true;
    statuses_expire_ = {};
    return true;
}

bool Theatre::can_show(double seconds) const {
    if (!plan_.program) return true;
    return shown_ && shown_->plan() == plan_ && !shown_->is_past(seconds) && (shown_->is_exact() || !insists_);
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
        understudy_ && understudy_->plan() == plan_ && understudy_->is_exact() && !understudy_->is_past(seconds);
    if (!is_on_its_way && !(understudy_ && understudy_->restart(plan_))) {
        understudy_.reset();
        understudy_ = std::make_unique<Take>(gpu_, host_, plan_, shown_.get());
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
    Plan bare = plan_;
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

std::vector<link::Letter> Theatre::keep_company(const std::vector<link::Letter>& letters,
                                                const PreviewSettings& settings, Clock::time_point deadline) {
    if (!company_) company_ = std::make_unique<Company>(gpu_, host_, settings.member);
    for (const link::Letter& letter : letters) company_->take(letter);
    const double length = length_of(shown_ ? shown_->plan().program->effect.get() : nullptr, settings);
    has_changed_ =
        company_->play(shown_.get(), {settings.label, settings.speed, settings.loops ? length : 0}, deadline) ||
        has_changed_;
    return company_->take_letters();
}

void Theatre::sound(const Camera& camera, bool is_audible) {
    std::array<rp_event, 64> events{{{sizeof(rp_event)}}};
    for (uint32_t count = events.size(); count == events.size();) {
        host_.check(rp_context_take_events(host_.context(), events.data(), events.size(), &count));
        std::ranges::copy_if(std::span(events).first(count), std::back_inserter(cues_),
                             [](const rp_event& event) { return event.kind == RP_EVENT_CUE && event.sound >= 0; });
    }
    std::erase_if(cues_,
                  [&](const rp_event& cue) { return !shown_ || !shown_->has_just_raised(cue, stale_cue_seconds); });
    if (speaker_ && !is_audible) speaker_->hush();
    if (!is_audible) return;
    if (!speaker_ && !cues_.empty()) speaker_ = std::make_unique<Speaker>();
    if (speaker_) speaker_->listen_from(camera);
    for (const rp_event& cue : std::exchange(cues_, {})) {
        const rpfx::SoundT& sound = *shown_->plan().program->effect->asset.sounds.at(cue.sound);
        speaker_->play(cue, sound.samples, sound.sample_rate);
        ++sounds_played_;
    }
}

PreviewFrame Theatre::draw(Painter::Order order, bool with_bounds, bool is_playing) {
    if (company_) order.is_heat_map = false;
    if (shown_) order.is_heat_map = shown_->plan().program->look == Program::Look::Overdraw;
    PreviewFrame frame = painter_.paint(host_, order);
    has_changed_ = false;
    if (!shown_) return frame;
    if (with_bounds || !is_playing || !shown_->plan().on_gpu || Clock::now() >= statuses_expire_) {
        statuses_ = shown_->statuses(with_bounds);
        statuses_expire_ = Clock::now() + device_count_interval;
    }
    frame.seconds = seconds();
    frame.effect_position = shown_->position();
    frame.systems = statuses_;
    frame.script = shown_->script_status();
    frame.sounds = sounds_played_;
    return frame;
}

}  // namespace rparticle
