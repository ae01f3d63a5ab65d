// A renderer's two shaders.
#pragma once

#include "metacode/layout.h"
#include "metacode/linker.h"

namespace rparticle {

/// It needs no layout, so it can be compiled first, to learn which varyings it reads.
Source link_pixel_shader(const SystemCode& system, size_t renderer, const Library& library);

Source link_vertex_shader(const SystemCode& system, size_t renderer, const Layout& layout, const Library& library);

/// The same for one particle in each instance of a draw, which rpfx::stream_attributes() must allow.
Source link_attribute_shader(const SystemCode& system, size_t renderer, const Layout& layout, const Library& library);

}  // namespace rparticle
