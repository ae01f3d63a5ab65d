// An effect's shaders for other engines, and the JSON that describes them.
#pragma once

#include <set>

#include "build.h"
#include "targets/cross_compiler.h"

namespace rparticle {

struct ShaderFile {
    /// It holds no user's text.
    std::string name;
    std::string text;
};

/// The last is the description. The build must have been made with `attribute_shaders`. Throws, with the shader's
/// name, if one uses something that a language lacks.
std::vector<ShaderFile> make_engine_shaders(const Build& build, const std::set<ShaderLanguage>& languages);

}  // namespace rparticle
