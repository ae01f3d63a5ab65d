#pragma once

#include "link_generated.h"
#include "live/preview.h"

namespace rparticle {

/// What a game did with an instance, by the time of a preview. One that had played for long when its recording began
/// starts there.
class RecordedTake {
public:
    struct Stance {
        rp_transform transform{};
        /// It changes where the instance jumped.
        uint32_t teleports = 0;
        std::map<std::string, rp_transform> anchors;
    };

    /// It has at least one sample.
    explicit RecordedTake(rplink::TakeT recording);

    [[nodiscard]] const rplink::TakeT& recording() const { return recording_; }
    [[nodiscard]] double length_seconds() const;
    [[nodiscard]] uint32_t seed() const { return recording_.samples.front()->seed; }
    [[nodiscard]] std::vector<SentMessage> messages() const;

    [[nodiscard]] Stance stance_at(double seconds) const;
    /// Where it last jumped to.
    [[nodiscard]] rp_transform landing_before(double seconds) const;
    /// These two are for the step that ends then. Null for a parameter that the game left alone.
    [[nodiscard]] const std::vector<float>* parameter_at(const std::string& name, double seconds) const;
    [[nodiscard]] bool is_stopped_at(double seconds) const { return recording_.samples[index_at(seconds)]->is_stopped; }

private:
    /// The first sample that is not earlier, or the last.
    [[nodiscard]] size_t index_at(double seconds) const;

    rplink::TakeT recording_;
    double start_seconds_ = 0;
};

}  // namespace rparticle
