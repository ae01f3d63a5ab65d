#pragma once

#include "support/effects.h"

namespace rparticle::test {

/// An effect that reads all that a render shader can, and that looks different in any mirror. It has a parameter
/// "tint", and attribute shaders.
const Build& build_showcase();

}  // namespace rparticle::test
