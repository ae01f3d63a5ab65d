#pragma once

#include "metacode/linker.h"

namespace rparticle {

/// The kernel that takes each instance's script through a step.
Source link_script(const Script& script, const SystemCode& code, const Library& library);

}  // namespace rparticle
