// The names in GLSL. Each use of a fragment gets its own copy of those that the fragment defines.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace rparticle {

using Names = std::set<std::string, std::less<>>;

/// Attributes whose names start with this are scoped too.
inline constexpr std::string_view own_attribute_prefix = "own_";

/// Words, numbers and single marks, without comments and spaces. Line feeds count, since they end a directive.
/// Text in quotes is one token, with only its opening quote.
std::vector<std::string_view> tokenize(std::string_view glsl);

/// The functions, structs, constants, variables and macros that GLSL defines at its top level.
Names defined_names(std::string_view glsl);

/// Puts `prefix` before each of the names, except where it follows a dot, and before each own attribute. Lines stay
/// where they are.
std::string scope_names(std::string_view glsl, const Names& names, std::string_view prefix);

/// Replaces each `self.name` that has an entry by the entry's text.
std::string fold_properties(std::string_view glsl, const std::map<std::string, std::string, std::less<>>& constants);

}  // namespace rparticle
