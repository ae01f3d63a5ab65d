#pragma once

#include "core/context.h"

namespace rparticle::runtime {

/// Sets the share of its particles that each instance emits, from its distance and the budget.
void share_out_detail(rp_context& context);

}  // namespace rparticle::runtime
