// One vector program as a C++ function, which calls what native_support-inl.h and arithmetic-inl.h define.
#pragma once

#include <string>

#include "rpfx/forms.h"

namespace rparticle {

/// `program` has been rewritten to `form`.
std::string native_function(const std::string& name, std::span<const rpfx::Instruction> program, uint32_t local_words,
                            rpfx::Form form);

}  // namespace rparticle
