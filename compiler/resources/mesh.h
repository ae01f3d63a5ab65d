#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

namespace rparticle {

/// All the triangles of a model file, in metres, right-handed, with +Y up. The four arrays of vertices have the
/// same length.
struct Mesh {
    std::vector<glm::vec3> positions;
    /// Of unit length.
    std::vector<glm::vec3> normals;
    /// Linear RGBA; white where the file has none.
    std::vector<glm::vec4> colors;
    /// With v counted up from the bottom of the image, in every format; zero where the file has none.
    std::vector<glm::vec2> uvs;
    /// Anticlockwise seen from the front. Each has an area.
    std::vector<std::array<uint32_t, 3>> triangles;
    /// The files that were read, starting with the model itself.
    std::vector<std::filesystem::path> inputs;
};

inline constexpr size_t max_mesh_triangles = 1'000'000;

/// Reads glTF, FBX, OBJ, Collada, PLY, STL and whatever else assimp knows. On failure, `problem` gets the reason.
std::optional<Mesh> load_mesh(const std::filesystem::path& path, std::string& problem);

}  // namespace rparticle
