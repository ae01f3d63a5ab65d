// From the host's description of a view to what sorts, draws and shaders need of it.
#pragma once

#include <rparticle/rparticle_draws.h>

#include "core/context.h"
#include "cpu/crowd.h"
#include "rpfx/drawing.h"

namespace rparticle::runtime {

struct ViewFacts {
    Sight sight{};
    uint32_t phases = 0;
    uint32_t land_cells = 0;
    bool depth_is_reversed = false;
    bool front_is_clockwise = false;
};

/// What is wrong with it, or null.
const char* find_fault(const rp_view& view);

/// It must have no fault.
ViewFacts describe_view(const rp_view& given, const Services& services, rpfx::ViewConstants& constants);

template <class HostView>
rp_result check_views(rp_context* context, const HostView* views, uint32_t count,
                      const char* (*fault_of)(const HostView&)) {
    Errors& errors = context->services.errors;
    if (count > RP_MAX_VIEWS) return errors.fail(RP_ERROR_LIMIT, "a frame has %d views at most", RP_MAX_VIEWS);
    if (count > 0) RP_TRY(require_sized(context, views, "views"));
    for (uint32_t i = 0; i < count; ++i) {
        if (const char* fault = fault_of(read_nth_sized(views, i)))
            return errors.fail(RP_ERROR_ARGUMENT, "view %u %s", i, fault);
    }
    return RP_OK;
}

}  // namespace rparticle::runtime
