#pragma once

#include "metacode/system_code.h"

namespace rparticle {

/// Equal for two systems only if they link to the same shaders and layout. It is far cheaper than linking.
/// Whatever the linker learns to read of a system must be added to it.
std::string fingerprint_of(const SystemCode& system, const Library& library, const BuildOptions& options);

}  // namespace rparticle
