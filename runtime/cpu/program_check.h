#pragma once

#include <span>

#include "core/errors.h"
#include "rpfx/instruction.h"

namespace rparticle::runtime {

/// Refuses a stored program that is malformed, or that touches a buffer its pass does not declare.
/// One that passes cannot reach outside its registers and buffers.
rp_result check_program(std::span<const rpfx::Instruction> program, uint32_t local_words, uint32_t reads,
                        uint32_t writes, Errors& errors);

}  // namespace rparticle::runtime
