// What a system's solver adds to its shaders.
#pragma once

#include <deque>

#include "metacode/node_code.h"

namespace rparticle {

struct SolverCode {
    /// `nodes` are all of the system's.
    SolverCode(const NodeCode& solver, const std::deque<NodeCode>& nodes, const Resources& resources, bool is_preview);

    const NodeCode* node;
    /// The macros that say which features the system uses, and the sizes of things.
    std::string constants;
    /// Hooks that are each a pass, after the one that prepares: once, and then in each substep.
    std::vector<std::string_view> stages;
    std::vector<std::string_view> substep;
    uint32_t substeps = 0;
};

}  // namespace rparticle
