#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace rparticle::cli {

/// Finite numbers between separators, read alike in every locale. Empty if there is anything else.
std::optional<std::vector<double>> parse_numbers(std::string_view text, char separator);

/// Such as 4096, 64K or 1.5MiB. K, M and G are powers of 1024. Empty if it is anything else.
std::optional<uint64_t> parse_byte_count(std::string_view text);

}  // namespace rparticle::cli
