// Where a step lies in an effect's time.
#pragma once

#include <optional>

#include "rpfx/binding.h"

namespace rparticle::runtime {

struct Timeline {
    double step = 0;
    /// 0 for none.
    double duration = 0;
    bool loop = false;
    double intro = 0;

    /// The whole steps in a span of time. One that is short by rounding alone counts.
    [[nodiscard]] double whole_steps(double seconds) const;
    /// Fills in the times, and the flag for having ended, of the step that follows `steps_taken` others.
    /// `stopped_after` is how many it had taken when the host stopped it.
    void describe_step(uint64_t steps_taken, std::optional<uint64_t> stopped_after, rpfx::InstanceHeader& header) const;
};

}  // namespace rparticle::runtime
