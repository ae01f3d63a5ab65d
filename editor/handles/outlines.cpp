#include "handles/outlines.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "document/files.h"
#include "resources/mesh.h"
#include "resources/vector_grid.h"

namespace rparticle::editor {

Outline operator+(Outline a, const Outline& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Outline transformed(Outline outline, const glm::dmat3& matrix, glm::dvec3 offset) {
    for (Polyline& line : outline) {
        for (glm::dvec3& point : line) point = matrix * point + offset;
    }
    return outline;
}

glm::dmat3 scaling(glm::dvec3 factors) {
    return {factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z};
}

glm::dmat3 turn_up_to(glm::dvec3 direction) {
    const glm::dvec3 y = glm::normalize(direction);
    const glm::dvec3 x = glm::normalize(glm::cross(y, std::abs(y.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0)));
    return {x, y, glm::cross(x, y)};
}

namespace outlines {
namespace {

constexpr double degrees_a_segment = 7.5;
constexpr size_t most_drawn_triangles = 400;
constexpr size_t most_grid_bytes = size_t{256} << 20;

glm::dvec3 round_axis(double degrees) {
    return {std::cos(glm::radians(degrees)), 0, -std::sin(glm::radians(degrees))};
}

/// Part of a circle in the XY plane, from +X towards +Y.
Polyline bow(glm::dvec2 middle, double radius, double from, double to) {
    const int segments = std::max(1, static_cast<int>(std::ceil((to - from) / degrees_a_segment)));
    Polyline line;
    for (int i = 0; i <= segments; ++i) {
        const double angle = glm::radians(from + (to - from) * i / segments);
        line.emplace_back(middle.x + radius * std::cos(angle), middle.y + radius * std::sin(angle), 0);
    }
    return line;
}

/// A profile in the XY plane, at each quarter turn and at the end of the arc.
Outline ribs(const Polyline& profile, double arc) {
    Outline outline;
    const auto add = [&](double degrees) {
        Polyline& rib = outline.emplace_back();
        for (const glm::dvec3& point : profile)
            rib.push_back(round_axis(degrees) * point.x + glm::dvec3(0, point.y, 0));
    };
    for (int degrees = 0; degrees < arc; degrees += 90) add(degrees);
    if (arc < 360) add(arc);
    return outline;
}

}  // namespace

Polyline circle(double radius, double y, double arc) {
    Polyline line = bow({}, radius, 0, arc);
    for (glm::dvec3& point : line) point = {point.x, y, -point.y};
    return line;
}

Outline rectangle(double width, double depth, double y) {
    const double x = width / 2;
    const double z = depth / 2;
    return {{{-x, y, -z}, {x, y, -z}, {x, y, z}, {-x, y, z}, {-x, y, -z}}};
}

Outline box(glm::dvec3 least, glm::dvec3 greatest) {
    Outline outline = rectangle(1, 1, -0.5) + rectangle(1, 1, 0.5);
    for (size_t corner = 0; corner < 4; ++corner) outline.push_back({outline[0][corner], outline[1][corner]});
    return transformed(outline, scaling(greatest - least), (least + greatest) / 2.0);
}

Outline disc(double radius, double arc) {
    Outline outline = {circle(radius, 0, arc)};
    if (arc < 360) outline.push_back({outline[0].front(), {}, outline[0].back()});
    return outline;
}

Outline sphere(double radius, double arc) {
    return disc(radius, arc) + ribs(bow({}, radius, -90, 90), arc);
}

Outline cylinder(double radius, double height, double arc) {
    const Outline end = disc(radius, arc);
    return transformed(end, glm::dmat3(1), {0, -height / 2, 0}) + transformed(end, glm::dmat3(1), {0, height / 2, 0}) +
           ribs({{radius, -height / 2, 0}, {radius, height / 2, 0}}, arc);
}

Outline cone(double radius, double height, double arc) {
    return disc(radius, arc) + ribs({{radius, 0, 0}, {0, height, 0}}, arc);
}

Outline capsule(double radius, double height) {
    Polyline profile = bow({0, -height / 2}, radius, -90, 0);
    std::ranges::copy(bow({0, height / 2}, radius, 0, 90), std::back_inserter(profile));
    return Outline{circle(radius, -height / 2), circle(radius, height / 2)} + ribs(profile, 360);
}

Outline torus(double radius, double tube_radius, double arc) {
    return Outline{circle(radius - tube_radius, 0, arc), circle(radius + tube_radius, 0, arc),
                   circle(radius, -tube_radius, arc), circle(radius, tube_radius, arc)} +
           ribs(bow({radius, 0}, tube_radius, 0, 360), arc);
}

Outline cross(double reach) {
    return {{{-reach, 0, 0}, {reach, 0, 0}}, {{0, -reach, 0}, {0, reach, 0}}, {{0, 0, -reach}, {0, 0, reach}}};
}

Outline star(double reach) {
    const Outline upper = ribs({glm::dvec3(0.4, 0.3, 0) * reach, glm::dvec3(0.8, 0.6, 0) * reach}, 360);
    return upper + transformed(upper, scaling({1, -1, 1}));
}

Outline diamond(double reach) {
    return ribs({{0, -reach, 0}, {reach, 0, 0}, {0, reach, 0}}, 360);
}

Outline arrow(double length) {
    return Outline{{{}, {0, length, 0}}} + ribs({{0.07 * length, 0.82 * length, 0}, {0, length, 0}}, 360);
}

Outline whirl(double radius, double sign) {
    const Outline outline = {circle(radius, 0, 270),
                             {{-0.3 * radius, 0, 0.78 * radius}, {0, 0, radius}, {-0.3 * radius, 0, 1.18 * radius}}};
    return transformed(outline, scaling({1, 1, sign < 0 ? -1 : 1}));
}

Outline spread(double length, double half_angle) {
    const glm::dvec3 rim =
        glm::dvec3(std::sin(glm::radians(half_angle)), std::cos(glm::radians(half_angle)), 0) * length;
    return Outline{circle(rim.x, rim.y)} + ribs({{}, rim}, 360);
}

Outline of_model(const std::filesystem::path& file) {
    std::string problem;
    const std::optional<Mesh> mesh = load_mesh(file, problem);
    if (!mesh || mesh->positions.empty()) return {};
    if (mesh->triangles.size() <= most_drawn_triangles) {
        Outline outline;
        for (const auto& [a, b, c] : mesh->triangles)
            outline.push_back({mesh->positions[a], mesh->positions[b], mesh->positions[c], mesh->positions[a]});
        return outline;
    }
    glm::vec3 least = mesh->positions[0];
    glm::vec3 greatest = least;
    for (const glm::vec3& position : mesh->positions) {
        least = glm::min(least, position);
        greatest = glm::max(greatest, position);
    }
    return box(least, greatest);
}

Outline of_grid(const std::filesystem::path& file) {
    std::string problem;
    const std::optional<VectorGrid> grid = read_fga(read_file(file, most_grid_bytes, problem).value_or(""), problem);
    return grid ? box(grid->lowest, grid->highest) : Outline();
}

}  // namespace outlines
}  // namespace rparticle::editor
