#pragma once

#include "core/errors.h"
#include "rpfx_generated.h"

namespace rparticle::runtime {

/// Checks the numbers and indices of an asset whose tables FlatBuffers has verified.
rp_result check_asset(const rpfx::Asset& asset, Errors& errors);

/// How many 16-bit units an attribute takes.
inline uint32_t stored_halves(const rpfx::Attribute& attribute) {
    return attribute.components() * (attribute.encoding() == rpfx::Encoding::Half ? 1 : 2);
}

inline uint32_t texel_bytes(const rpfx::Texture& texture) {
    return texture.format() == rpfx::TextureFormat::Half ? 8 : 4;
}

}  // namespace rparticle::runtime
