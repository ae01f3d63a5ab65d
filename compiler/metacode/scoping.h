// Each use of a fragment gets its own copy of the names that the fragment defines.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace rparticle {

using Names = std::set<std::string, std::less<>>;

/// The functions, structs, constants, variables and macros that GLSL defines at its top level.
Names defined_names(std::string_view glsl);

/// Puts `prefix` before each of the names, except where it follows a dot. Lines stay where they are.
std::string scope_names(std::string_view glsl, const Names& names, std::string_view prefix);

}  // namespace rparticle
