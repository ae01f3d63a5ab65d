#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rparticle {

struct VectorGrid {
    glm::uvec3 cells{};
    glm::vec3 lowest{};
    glm::vec3 highest{};
    /// One a cell: x runs fastest, then y, then z.
    std::vector<glm::vec3> vectors;
};

inline constexpr size_t max_grid_cells = size_t{128} * 128 * 128;

/// Reads the text of an .fga file, leaving its axes and units as they are. On failure, `problem` gets the reason.
std::optional<VectorGrid> read_fga(std::string_view bytes, std::string& problem);

}  // namespace rparticle
