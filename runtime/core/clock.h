// Where a step lies in an effect's time, and where the instance is during it.
#pragma once

#include <rparticle/rparticle.h>

#include <array>
#include <optional>

#include "rpfx/binding.h"

namespace rparticle::runtime {

struct Timeline {
    double step = 0;
    /// 0 for none.
    double duration = 0;
    bool loop = false;

    /// The whole steps in a span of time. One that is short by rounding alone counts.
    [[nodiscard]] double whole_steps(double seconds) const;
    /// Fills in the times, and the flag for having ended, of the step that follows `steps_taken` others.
    void describe_step(uint64_t steps_taken, bool stopped, rpfx::InstanceHeader& header) const;
};

/// Fills in the defaults and normalises the rotation. Empty if a number is not finite or the scale is negative.
std::optional<rp_transform> checked_transform(const rp_transform& given);

rpfx::Pose pose_between(const rp_transform& from, const rp_transform& to, double fraction,
                        const std::array<float, 3>& origin);

}  // namespace rparticle::runtime
