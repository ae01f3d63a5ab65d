#pragma once

#include "document/value_check.h"

namespace rparticle {

/// After a fault, each gives a stand-in, so that what refers to it is not blamed as well.
Parameter check_parameter(const Json& json, const Reporter& reporter);
Anchor check_anchor(const Json& json, const Reporter& reporter);
Ramp check_ramp(const Json& json, const Reporter& reporter);

}  // namespace rparticle
