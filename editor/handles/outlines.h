// Wireframes of plain shapes, with +Y as their axis. Arcs run from +X towards -Z, in degrees.
#pragma once

#include <filesystem>
#include <glm/mat3x3.hpp>
#include <vector>

namespace rparticle::editor {

using Polyline = std::vector<glm::dvec3>;
using Outline = std::vector<Polyline>;

Outline operator+(Outline a, const Outline& b);
Outline transformed(Outline outline, const glm::dmat3& matrix, glm::dvec3 offset = {});
glm::dmat3 scaling(glm::dvec3 factors);
/// A rotation that takes +Y to a direction.
glm::dmat3 turn_up_to(glm::dvec3 direction);

namespace outlines {

Polyline circle(double radius, double y = 0, double arc = 360);
Outline box(glm::dvec3 least, glm::dvec3 greatest);
Outline rectangle(double width, double depth, double y = 0);
Outline disc(double radius, double arc = 360);
Outline sphere(double radius, double arc = 360);
Outline cylinder(double radius, double height, double arc = 360);
/// It stands on the origin.
Outline cone(double radius, double height, double arc = 360);
Outline capsule(double radius, double height);
Outline torus(double radius, double tube_radius, double arc = 360);

Outline cross(double reach);
Outline star(double reach);
Outline diamond(double reach);
Outline arrow(double length);
/// Round +Y, anticlockwise seen from above if the sign is positive.
Outline whirl(double radius, double sign);
/// The directions within a half-angle of +Y, in degrees.
Outline spread(double length, double half_angle);

/// The edges of a small model, or the box round a large one. Empty if it cannot be read.
Outline of_model(const std::filesystem::path& file);
/// The bounds of a .fga grid, in its own axes and units.
Outline of_grid(const std::filesystem::path& file);

}  // namespace outlines
}  // namespace rparticle::editor
