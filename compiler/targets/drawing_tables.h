// What an asset says of a system's renderers, sorts and lights, apart from their shaders.
#pragma once

#include "metacode/layout.h"

namespace rparticle {

/// Also adds the sorts that it needs, unless the system has them already.
rpfx::RendererT& add_renderer_table(rpfx::SystemT& system, const RendererCode& renderer, const SystemCode& code,
                                    const Layout& layout, const Resources& resources);

void add_light_tables(rpfx::SystemT& system, const SystemCode& code, const Layout& layout);

}  // namespace rparticle
