// Bounds an extent kernel by interval arithmetic, so that it runs once for an instance rather than for each particle.
#pragma once

#include <memory>
#include <optional>

#include "rpfx_generated.h"
#include "targets/vector_program.h"

namespace rparticle {

/// The words are those whose ranges the runtime may note; see rpfx::Reach. Null if they do not bound the extent.
std::shared_ptr<rpfx::ReachT> make_reach(const VectorProgram& extent, std::optional<uint32_t> motion_word,
                                         std::optional<uint32_t> peak_word);

}  // namespace rparticle
