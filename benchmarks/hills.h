// Rolling ground, as a mesh to collide with.
#pragma once

#include <string>

namespace rparticle::bench {

inline constexpr double hills_side = 20;

double hill_height(double x, double z);

/// An OBJ file with two triangles for each cell.
std::string hills(int columns, int rows);

/// The asset of an effect that finds `mesh` in "hills.obj".
std::string compile_with_hills(const std::string& effect, const std::string& mesh);

}  // namespace rparticle::bench
