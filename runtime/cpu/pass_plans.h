// The programs that the CPU may run for one pass.
#pragma once

#include "cpu/plan.h"
#include "rpfx_generated.h"

namespace rparticle::runtime {

struct Services;

struct PassPlans {
    /// Runs on whole pages: the shortcut if there is one, and otherwise the kernel.
    Plan whole;
    /// The kernel's other forms, where they are needed.
    Plan packed;
    Plan masked;
    Plan reach;
    /// Whether it reads more than the positions' ranges even if particles are drawn where their last step left them.
    bool reach_needs_motion = true;
    /// Whether the kernel searches a shared table, which costs so much that its particles are best taken in order of
    /// place.
    bool searches = false;

    rp_result build(const rpfx::Pass& pass, Services& services);

    /// The most that any of them needs.
    [[nodiscard]] size_t scratch_words() const {
        return std::max({whole.scratch_words(), packed.scratch_words(), masked.scratch_words(), reach.scratch_words()});
    }
};

}  // namespace rparticle::runtime
