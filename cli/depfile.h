#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rparticle::cli {

/// One rule, as Make and Ninja read it. Empty if a path holds a line break, which the format cannot.
std::optional<std::string> depfile_rule(const std::filesystem::path& output,
                                        const std::vector<std::filesystem::path>& inputs);

}  // namespace rparticle::cli
