#pragma once

#include "resources/resources.h"

namespace rparticle {

/// Gives the asset all of its script but the pass and the table, and marks the systems that the script depends on.
rpfx::ScriptT& add_script_table(rpfx::AssetT& asset, const Effect& effect, const Script& script,
                                const Resources& resources);

}  // namespace rparticle
