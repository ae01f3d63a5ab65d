// `compile --shaders`: the files for other engines.
#pragma once

#include "batch/outputs.h"

namespace rparticle::cli {

/// In the folder NAME.shaders beside the asset NAME.rpfx; none without a language.
void add_shader_outputs(const Build& build, const std::filesystem::path& asset_name,
                        const std::set<std::string>& languages, std::vector<Output>& outputs);

}  // namespace rparticle::cli
