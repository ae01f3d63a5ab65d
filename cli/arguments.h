#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace rparticle::cli {

/// Finite numbers between separators, read alike in every locale. Empty if there is anything else.
std::optional<std::vector<double>> parse_numbers(std::string_view text, char separator);

}  // namespace rparticle::cli
