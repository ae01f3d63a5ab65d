#pragma once

#include "live/company.h"
#include "live/painter.h"
#include "live/scout.h"
#include "sound/speaker.h"

namespace rparticle {

/// The device and all that lives on it: the take that is shown, and one behind the scenes that can replace it.
/// After it has thrown, it is good only for destroying.
class Theatre {
public:
    explicit Theatre(const Gpu::Listener& on_validation_message);

    /// Says what to play from now on; a null effect ends the show. If only numbers differ, the take that is shown goes
    /// on with them. Returns whether anything differs.
    bool cast(const Playable& effect, const PreviewSettings& settings);
    /// The take that is shown is to be replaced unless it has followed the present plan from the start.
    void insist_on_exactness() { insists_ = true; }

    /// Whether the take that is shown can get to that time, and is the right one.
    [[nodiscard]] bool can_show(double seconds) const;
    /// Plays the take that is shown, if it is not past that time. False if the deadline came first.
    bool play_until(double seconds, Clock::time_point deadline);
    /// Works on a take to replace it, and shows that once it has got to the time. Returns how many seconds it gained.
    double rehearse_until(double seconds, Clock::time_point deadline);
    /// That of the take that is shown.
    [[nodiscard]] double seconds() const { return shown_ ? std::max(shown_->seconds(), 0.0) : 0; }
    /// Whether what is shown has changed since the last picture.
    [[nodiscard]] bool has_changed() const { return has_changed_; }

    void start_framing(double length_seconds, const Framing& framing);
    [[nodiscard]] bool is_framing() const { return scout_ != nullptr; }
    std::optional<Camera> frame_until(Clock::time_point deadline);

    /// In a scene, once in each round, after playing: takes in the others' letters, plays their takes, and returns what
    /// goes to them.
    std::vector<link::Letter> keep_company(const std::vector<link::Letter>& letters, const PreviewSettings& settings,
                                           Clock::time_point deadline);
    /// Null until then.
    [[nodiscard]] const Company* company() const { return company_.get(); }

    /// Plays the cues that the take on show has just given. While it is paused, they wait.
    void sound(const Camera& camera, bool is_audible);

    PreviewFrame draw(Painter::Order order, bool with_bounds, bool is_playing);

private:
    Gpu gpu_;
    Host host_;
    Painter painter_;
    Plan plan_;
    std::unique_ptr<Take> shown_;
    /// It is kept after it has been replaced, since its pool can play the same effect again.
    std::unique_ptr<Take> understudy_;
    std::unique_ptr<Scout> scout_;
    std::unique_ptr<Company> company_;
    /// It is opened for the first cue that has a sound.
    std::unique_ptr<Speaker> speaker_;
    std::vector<rp_event> cues_;
    uint64_t sounds_played_ = 0;
    bool insists_ = false;
    bool has_changed_ = true;
    std::vector<SystemStatus> statuses_;
    Clock::time_point statuses_expire_;
};

}  // namespace rparticle
