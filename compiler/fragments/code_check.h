// Mistakes in a fragment's code that GLSL would let pass, or would blame on another file.
#pragma once

#include "fragments/library.h"

namespace rparticle {

/// Refuses what would reach past the one particle, give the back ends different results, or spill into the next file.
void check_user_code(const GlslFile& code, Diagnostics& diagnostics);

/// Checks a type's own fragment against its kind, and if it is a user's, its code and its hooks.
void check_fragment(const Fragment& own, const NodeType& type, Diagnostics& diagnostics);

}  // namespace rparticle
