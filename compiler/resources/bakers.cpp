#include "resources/bakers.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <numeric>

#include "resources/srgb.h"

namespace rparticle {

void add_color(Table& table, glm::vec4 color) {
    color = clamp(color, 0.0F, 65504.0F);
    table.insert(table.end(), {glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a})});
}

void add_shares(Table& table, std::span<const double> weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double sum = 0;
    add_float(table, 0);
    for (const double weight : weights) {
        sum += weight;
        add_float(table, total > 0 ? sum / total : 1);
    }
}

Table bake_list(std::span<const double> numbers, size_t per_item) {
    Table table = {static_cast<uint32_t>(numbers.size() / per_item)};
    for (const double number : numbers) add_float(table, number);
    return table;
}

Table bake_curve(const Nurbs& curve) {
    const std::vector<CurveSample> samples = flatten(curve);
    std::vector<double> lengths;
    for (size_t i = 1; i < samples.size(); ++i) lengths.push_back(samples[i].distance - samples[i - 1].distance);
    const bool closed = distance(samples.front().position, samples.back().position) <= 1e-6 * samples.back().distance;
    Table table = {static_cast<uint32_t>(lengths.size()), closed ? 1U : 0U};
    add_shares(table, lengths);
    for (const CurveSample& sample : samples) {
        add_vector(table, sample.position);
        add_vector(table, sample.tangent);
    }
    return table;
}

Table bake_vector_grid(const VectorGrid& grid) {
    Table table = {grid.cells.x, grid.cells.y, grid.cells.z};
    add_vector(table, grid.lowest);
    add_vector(table, grid.highest);
    for (const glm::vec3& vector : grid.vectors) add_vector(table, vector);
    return table;
}

Table bake_density_map(const Image<uint8_t>& image, bool with_colors) {
    const size_t width = std::min(image.width, max_density_side);
    const size_t height = std::min(image.height, max_density_side);
    std::array<double, 256> light{};
    for (size_t level = 0; level < light.size(); ++level)
        light[level] = srgb_to_linear(static_cast<double>(level) / 255);

    std::vector<double> densities(width * height);
    std::vector<double> rows(height);
    std::vector<glm::dvec3> colors(densities.size(), glm::dvec3(0));
    for (size_t at = 0; at < image.levels.size() / image_channels; ++at) {
        const uint8_t* pixel = &image.levels[at * image_channels];
        const glm::dvec3 color(light[pixel[0]], light[pixel[1]], light[pixel[2]]);
        const double density = dot(color, glm::dvec3(0.2126, 0.7152, 0.0722)) * pixel[3];
        const size_t row = (at / image.width * 2 + 1) * height / (size_t{2} * image.height);
        const size_t cell = row * width + (at % image.width * 2 + 1) * width / (size_t{2} * image.width);
        rows[row] += density;
        densities[cell] += density;
        colors[cell] += color * density;
    }
    if (std::ranges::max(rows) == 0) return {};

    Table table = {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
    add_shares(table, rows);
    for (size_t row = 0; row < height; ++row) add_shares(table, std::span(densities).subspan(row * width, width));
    for (size_t cell = 0; cell < colors.size() && with_colors; ++cell) {
        const glm::dvec3 mean = colors[cell] / std::max(densities[cell], 1e-30);
        table.push_back(
            packUnorm4x8(glm::vec4(linear_to_srgb(mean.r), linear_to_srgb(mean.g), linear_to_srgb(mean.b), 1)));
    }
    return table;
}

Table bake_height_map(const Image<uint16_t>& image) {
    // A cell needs two pixels each way.
    const uint32_t width = std::max(image.width, 2U);
    const uint32_t depth = std::max(image.height, 2U);
    Table table(3 + (size_t{width} * depth + 1) / 2);
    uint32_t highest = 0;
    for (size_t at = 0; at < size_t{width} * depth; ++at) {
        const uint32_t level =
            image.levels[(at / width % image.height * image.width + at % width % image.width) * image_channels];
        table[3 + at / 2] |= level << (at % 2 * 16);
        highest = std::max(highest, level);
    }
    table[0] = width;
    table[1] = depth;
    table[2] = std::bit_cast<uint32_t>(static_cast<float>(highest) / 65535);
    return table;
}

Table bake_mesh_surface(const Mesh& mesh) {
    std::vector<double> areas;
    areas.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        const glm::dvec3 corner = mesh.positions[a];
        areas.push_back(length(cross(glm::dvec3(mesh.positions[b]) - corner, glm::dvec3(mesh.positions[c]) - corner)));
    }
    Table table = {static_cast<uint32_t>(areas.size())};
    add_shares(table, areas);
    for (const auto& corners : mesh.triangles) table.insert(table.end(), corners.begin(), corners.end());
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        add_vector(table, mesh.positions[vertex]);
        add_vector(table, mesh.normals[vertex]);
        add_color(table, mesh.colors[vertex]);
    }
    return table;
}

Table bake_model(const Mesh& mesh) {
    glm::vec3 extent(0);
    for (const glm::vec3& position : mesh.positions) extent = max(extent, abs(position));
    Table table = {static_cast<uint32_t>(mesh.triangles.size())};
    add_vector(table, extent);
    for (const auto& corners : mesh.triangles) table.insert(table.end(), corners.begin(), corners.end());
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        add_vector(table, mesh.positions[vertex]);
        add_vector(table, mesh.normals[vertex]);
        add_float(table, mesh.uvs[vertex].x);
        add_float(table, 1 - mesh.uvs[vertex].y);
        add_color(table, mesh.colors[vertex]);
    }
    return table;
}

}  // namespace rparticle
