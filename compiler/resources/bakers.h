// Each makes the words of a shared table. The include of fragments/ with the table's name reads it, and gives its form.
#pragma once

#include <bit>
#include <span>

#include "resources/image.h"
#include "resources/mesh.h"
#include "resources/nurbs.h"
#include "resources/vector_grid.h"

namespace rparticle {

using Table = std::vector<uint32_t>;

inline void add_float(Table& table, double number) {
    table.push_back(std::bit_cast<uint32_t>(static_cast<float>(number)));
}

inline void add_vector(Table& table, const glm::dvec3& vector) {
    for (int axis = 0; axis < 3; ++axis) add_float(table, vector[axis]);
}

/// As four half floats.
void add_color(Table& table, glm::vec4 color);

/// Adds one more running share than there are weights, from 0 to 1, as find_part() reads them.
void add_shares(Table& table, std::span<const double> weights);

/// A larger image is averaged down to this, to keep the asset small.
inline constexpr uint32_t max_density_side = 1024;
inline constexpr uint32_t max_height_map_side = 4097;

Table bake_list(std::span<const double> numbers, size_t per_item);
Table bake_curve(const Nurbs& curve);
Table bake_vector_grid(const VectorGrid& grid);
/// Empty if the image has no density anywhere.
Table bake_density_map(const Image<uint8_t>& image, bool with_colors);
Table bake_height_map(const Image<uint16_t>& image);
Table bake_mesh_surface(const Mesh& mesh);
Table bake_mesh_tree(const Mesh& mesh);
Table bake_model(const Mesh& mesh);
Table bake_noise(uint32_t pattern);

}  // namespace rparticle
