// Where a step lies in an effect's time.
#pragma once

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
    /// Those that begin in it. One that does by rounding alone does not count.
    [[nodiscard]] double begun_steps(double seconds) const;

    /// Fills in the times, and the flag for having ended, of the step that follows `steps_taken` others.
    void describe_step(uint64_t steps_taken, int64_t stopped_after, rpfx::InstanceHeader& header) const;
    /// When it ends; huge if it does not. `stopped_after` is the steps at which the host stopped it, or -1.
    [[nodiscard]] double end_seconds(int64_t stopped_after) const;
};

}  // namespace rparticle::runtime
