#pragma once

#include <stdexcept>

#include "targets/vector_program.h"

namespace rparticle {

/// Its text names the construct that has no vector form, such as "barriers".
class LoweringError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// Of the source, if the module names its lines.
    uint32_t line = 0;
};

/// Turns a valid compute shader from compile_to_spirv() into a vector program that does the same.
/// Throws LoweringError.
VectorProgram lower(std::span<const uint32_t> spirv);

}  // namespace rparticle
