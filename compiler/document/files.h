#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rparticle {

/// On failure, `problem` gets the reason.
std::optional<std::string> read_file(const std::filesystem::path& path, size_t max_bytes, std::string& problem);

/// Makes the folders that are missing. A regular file ends up either whole or as it was.
bool write_file(const std::filesystem::path& path, std::string_view bytes, std::string& problem);

}  // namespace rparticle
