#include <algorithm>
#include <cmath>

#include "live/theatre.h"
#include "live/threads.h"

namespace rparticle {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration frame_interval = 16'666us;
/// Of a longer wait between frames, the effect sees only this much.
constexpr double hitch_seconds = 0.2;
/// How long it simulates before it looks up, to draw or to see what is wanted now.
constexpr Clock::duration slice = 40ms;
/// How long things must stay as they are before a draft is drawn again at its best.
constexpr Clock::duration rest = 250ms;

/// Keeps the time, and decides in each round what the theatre does.
class Director {
public:
    Director(Exchange& exchange, const Gpu::Listener& listener) : exchange_(exchange), listener_(listener) {}

    void run(const std::stop_token& stop) {
        while (true) {
            Wishes wishes = exchange_.await_wishes(stop, earliest_round(), latest_round());
            if (stop.stop_requested()) return;
            try {
                take_in(std::move(wishes));
                work();
            } catch (const std::bad_alloc&) {
                fail("there is not enough memory to play the effect");
            } catch (const std::exception& error) {
                fail(error.what());
            }
            report();
        }
    }

private:
    [[nodiscard]] bool is_running() const { return wishes_.is_playing && wishes_.effect && wishes_.settings.speed > 0; }
    [[nodiscard]] bool has_work() const {
        return is_catching_up_ || (theatre_ && theatre_->is_framing()) ||
               (company() != nullptr && company()->is_behind());
    }
    [[nodiscard]] const Company* company() const { return theatre_ ? theatre_->company() : nullptr; }
    [[nodiscard]] Clock::time_point earliest_round() const {
        return has_work() ? round_began_ : round_began_ + frame_interval;
    }
    [[nodiscard]] std::optional<Clock::time_point> latest_round() const {
        if (has_work() || is_running() || (company() != nullptr && company()->keeps_time())) return earliest_round();
        return shows_draft_ ? std::optional(drawn_at_ + rest) : std::nullopt;
    }

    void take_in(Wishes wishes) {
        const bool was_running = is_running();
        const Wishes old = std::exchange(wishes_, std::move(wishes));
        const Clock::time_point last_round = std::exchange(round_began_, Clock::now());
        if (was_running && is_running() && !is_arriving_)
            pass_time(std::chrono::duration<double>(round_began_ - last_round).count());
        if (wishes_.seeks != old.seeks) jump_to(wishes_.seek_seconds);
        if (wishes_.clearings != old.clearings) framings_ = std::max(framings_, old.framings);
        needs_picture_ = needs_picture_ || wishes_.camera != old.camera || wishes_.pixels != old.pixels ||
                         wishes_.settings.background != old.settings.background ||
                         wishes_.settings.slice != old.settings.slice ||
                         wishes_.settings.shows_grid != old.settings.shows_grid ||
                         wishes_.settings.shows_bounds != old.settings.shows_bounds ||
                         (was_running && !is_running() && wishes_.settings.on_gpu);

        if (!theatre_ && (fault_.empty() || wishes_.effect != old.effect || wishes_.settings != old.settings)) {
            theatre_ = std::make_unique<Theatre>(listener_);
            fault_.clear();
            is_arriving_ = true;
        }
        if (!theatre_) return;
        if (wishes_.clearings != old.clearings) theatre_->cast(nullptr, {});
        const bool differs = theatre_->cast(wishes_.effect, wishes_.settings);
        if ((differs && !is_running()) || wishes_.seeks != old.seeks) theatre_->insist_on_exactness();
        if (differs && !old.effect) is_arriving_ = true;
    }

    void pass_time(double wall_seconds) {
        const double passed = std::min(std::min(wall_seconds, hitch_seconds) * wishes_.settings.speed, most_passing_);
        const double length = length_of(wishes_.effect.get(), wishes_.settings);
        const bool wraps = wishes_.settings.loops && seconds_ + passed > length;
        if (wraps) jump_to(seconds_ < length ? std::fmod(seconds_ + passed, length) : 0);
        if (!wraps) seconds_ += passed;
    }

    void jump_to(double seconds) {
        seconds_ = seconds;
        is_arriving_ = theatre_ != nullptr;
    }

    void work() {
        const std::vector<link::Letter> letters = collect_letters();
        if (!theatre_) return;
        simulate();
        if (wishes_.settings.member != 0)
            exchange_.post(theatre_->keep_company(letters, wishes_.settings, Clock::now() + slice));
        theatre_->sound(wishes_.camera, is_running() && !is_arriving_ && wishes_.settings.plays_sound);
        frame_effect();
        const Clock::time_point began = Clock::now();
        draw();
        drawing_took_ = Clock::now() - began;
    }

    /// A theatre that is made after a fault must learn again who is there.
    std::vector<link::Letter> collect_letters() {
        std::vector<link::Letter> letters;
        if (wishes_.settings.member == 0) return letters;
        for (auto member = members_.begin(); company() == nullptr && member != members_.end(); ++member)
            letters.push_back({link::Letter::Kind::Arrived, *member});
        for (const link::Letter& letter : exchange_.take_delivered()) {
            if (letter.kind == link::Letter::Kind::Arrived) members_.insert(letter.member);
            if (letter.kind == link::Letter::Kind::Left) members_.erase(letter.member);
            letters.push_back(letter);
        }
        return letters;
    }

    void simulate() {
        is_catching_up_ = false;
        most_passing_ = std::numeric_limits<double>::infinity();
        const bool is_right_take = theatre_->can_show(seconds_);
        if ((is_right_take || !is_arriving_) && !theatre_->play_until(seconds_, Clock::now() + slice)) {
            is_catching_up_ = is_arriving_;
            // An effect that is too heavy for real time slows the clock.
            if (!is_arriving_) seconds_ = theatre_->seconds();
            needs_picture_ = needs_picture_ || !is_arriving_;
        }
        if (!is_right_take) {
            // The clock must not run away from the take that follows it.
            most_passing_ = theatre_->rehearse_until(seconds_, Clock::now() + slice) / 2;
            is_catching_up_ = !theatre_->can_show(seconds_);
        }
        is_arriving_ = is_arriving_ && is_catching_up_;
    }

    void frame_effect() {
        if (wishes_.framings > framings_ && wishes_.effect) {
            const QSizeF size = wishes_.pixels.isEmpty() ? QSizeF(16, 9) : QSizeF(wishes_.pixels);
            theatre_->start_framing(
                length_of(wishes_.effect.get(), wishes_.settings),
                {wishes_.camera.vertical_fov_degrees, static_cast<float>(size.width() / size.height())});
            framings_ = wishes_.framings;
        }
        // As long as a picture takes: a fast device stays smooth, and a slow one still gets there.
        if (theatre_->is_framing())
            framing_ = theatre_->frame_until(Clock::now() + std::max(drawing_took_, frame_interval / 2));
    }

    void draw() {
        if (wishes_.pixels.isEmpty()) {
            shows_draft_ = false;
            return;
        }
        const bool is_new = needs_picture_ || theatre_->has_changed();
        const bool refines = shows_draft_ && !is_running() && !has_work() && Clock::now() >= drawn_at_ + rest;
        if (!is_new && !refines) return;
        const PreviewSettings& settings = wishes_.settings;
        frame_ = theatre_->draw({wishes_.camera, wishes_.pixels, settings.background, settings.shows_grid,
                                 settings.shows_overdraw, is_new, settings.slice},
                                settings.shows_bounds, is_running());
        shows_draft_ = frame_->is_draft;
        needs_picture_ = false;
        drawn_at_ = Clock::now();
    }

    void fail(std::string reason) {
        // So that they take over what it owned.
        const auto farewell =
            std::make_shared<link::Message>(rplink::ByeT{.reason = "this viewer has failed: " + reason});
        for (const uint64_t member : members_) exchange_.post({{link::Letter::Kind::Left, member, farewell}});
        theatre_.reset();
        fault_ = std::move(reason);
        is_catching_up_ = is_arriving_ = shows_draft_ = false;
        most_passing_ = std::numeric_limits<double>::infinity();
    }

    void report() {
        const Progress progress{wishes_.effect_serial,
                                wishes_.clearings,
                                wishes_.seeks,
                                wishes_.demands,
                                seconds_,
                                is_catching_up_,
                                fault_};
        if (progress == reported_ && !frame_ && !framing_) return;
        exchange_.tell([&](News& news) {
            if (progress.clearings != reported_.clearings) {
                news.frame.reset();
                news.framing.reset();
            }
            news.progress = reported_ = progress;
            if (frame_) news.frame = std::exchange(frame_, std::nullopt);
            if (framing_) news.framing = std::exchange(framing_, std::nullopt);
        });
    }

    Exchange& exchange_;
    const Gpu::Listener& listener_;
    Wishes wishes_;
    /// Null after a fault, until the effect or the settings change.
    std::unique_ptr<Theatre> theatre_;
    std::string fault_;
    /// The other viewers of its scene.
    std::set<uint64_t> members_;

    double seconds_ = 0;
    double most_passing_ = 0;
    /// The clock waits, after a jump, until the picture is there too.
    bool is_arriving_ = false;
    bool is_catching_up_ = false;
    Clock::time_point round_began_;

    bool needs_picture_ = true;
    bool shows_draft_ = false;
    Clock::time_point drawn_at_;
    Clock::duration drawing_took_{};
    uint64_t framings_ = 0;

    std::optional<PreviewFrame> frame_;
    std::optional<Camera> framing_;
    Progress reported_;
};

}  // namespace

void run_playing(const std::stop_token& stop, Exchange& exchange, const Gpu::Listener& on_validation_message) {
    Director(exchange, on_validation_message).run(stop);
}

}  // namespace rparticle
