// What an asset says that the game can supply.
#pragma once

#include "rpfx_generated.h"

namespace rparticle::runtime {

/// Whether its inputs, and its renderers' uses of them, are within bounds.
bool sound_inputs(const rpfx::Asset& asset);

/// Its index, or one that is past the last.
uint32_t find_input(const rpfx::Asset& asset, rpfx::InputKind kind, const char* name);

/// That of the input which replaces one of a renderer's textures, or empty.
const char* name_of_texture(const rpfx::Asset& asset, const rpfx::Renderer& renderer, uint32_t nth);

}  // namespace rparticle::runtime
