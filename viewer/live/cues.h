// How a take is told to the other viewers of a scene, and what they make of that.
#pragma once

#include "live/take.h"
#include "wire/message.h"

namespace rparticle {

/// What another viewer needs in order to take an instance over.
struct Billing {
    std::string label;
    double speed = 1;
    /// 0 if it does not start over.
    double loop_seconds = 0;

    bool operator==(const Billing&) const = default;
};

rplink::CueT bare_cue(uint64_t instance, rplink::CueKind kind);

/// The owner's end.
class CueWriter {
public:
    explicit CueWriter(uint64_t instance) : instance_(instance) {}

    /// What has changed since the last call, for all who follow. The first is an introduction.
    std::optional<link::Message> news(const Take& take, const Billing& billing);
    /// For one who does not, straight after that.
    [[nodiscard]] link::Message introduction(const Take& take) const;

private:
    [[nodiscard]] rplink::CueT cue_of(const Take& take, rplink::CueKind kind, bool with_directions) const;

    uint64_t instance_;
    /// As they were last told.
    uint64_t run_ = 0;
    Take::Moment moment_;
    Plan plan_;
    Billing billing_;
    std::string asset_;
};

struct Cue {
    rplink::CueKind kind = rplink::CueKind::Play;
    Plan plan;
    Take::Moment moment;
    double seconds = 0;
    Take::Snapshot snapshot;
};

/// A follower's end. It starts with an introduction.
class CueReader {
public:
    /// Throws if the cue or its asset is bad.
    Cue read(const Host& host, const rplink::CueT& cue, std::string_view payload);
    [[nodiscard]] const Billing& billing() const { return billing_; }
    /// Whether it is that effect, in that place.
    [[nodiscard]] bool shows(const std::string& label, const Point& place) const {
        return label == billing_.label && place == plan_.place;
    }
    [[nodiscard]] const Plan& plan() const { return plan_; }

private:
    void take_directions(const rplink::DirectionsT& directions);

    Plan plan_;
    Billing billing_;
    std::string asset_;
};

}  // namespace rparticle
