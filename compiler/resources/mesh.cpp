#include "resources/mesh.h"

#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <glm/glm.hpp>
#include <span>
#include <unordered_map>

#include "resources/model_files.h"
#include "resources/model_limits.h"
#include "resources/srgb.h"

namespace rparticle {
namespace {

namespace fs = std::filesystem;

constexpr double max_coordinate = 1e9;
constexpr const char* no_triangles = "it has no triangles";

bool comes_from(const aiScene& scene, std::string_view format) {
    aiString importer;
    return scene.mMetaData != nullptr && scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, importer) &&
           std::string_view(importer.C_Str()).find(format) != std::string_view::npos;
}

/// `name` is that of a global setting, which picks one of the file's axes.
glm::dvec3 fbx_axis(const aiMetadata& settings, const std::string& name) {
    int32_t index = -1;
    int32_t sign = 1;
    settings.Get(name, index);
    settings.Get(name + "Sign", sign);
    glm::dvec3 axis(0);
    if (index >= 0 && index < 3) axis[index] = sign < 0 ? -1 : 1;
    return axis;
}

/// From the file's axes and units to ours.
glm::dmat4 fbx_root_transform(const aiMetadata& settings) {
    float narrow_centimetres = 1;
    double centimetres = 1;
    if (settings.Get("UnitScaleFactor", narrow_centimetres)) centimetres = narrow_centimetres;
    settings.Get("UnitScaleFactor", centimetres);
    if (!(centimetres > 0)) refuse_as_damaged("its UnitScaleFactor is not positive");

    glm::dmat3 axes(fbx_axis(settings, "CoordAxis"), fbx_axis(settings, "UpAxis"), fbx_axis(settings, "FrontAxis"));
    if (glm::determinant(axes) == 0) {
        // A file that names only its up axis clashes with the defaults of the other two.
        const glm::dvec3 up = axes[1] == glm::dvec3(0) ? glm::dvec3(0, 1, 0) : axes[1];
        const glm::dvec3 right(up.y * up.y + up.z * up.z, -up.x, 0);
        axes = {right, up, glm::cross(right, up)};
    }
    return glm::dmat4(glm::transpose(axes) * (centimetres / 100));
}

glm::dmat4 local_transform(const aiNode& node) {
    const aiMatrix4x4& m = node.mTransformation;
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

struct Instance {
    uint32_t mesh;
    glm::dmat4 transform;
};

std::vector<Instance> find_instances(const aiScene& scene) {
    // assimp puts Collada's axes and units in the root node. Only its later versions do so for FBX, whose
    // root holds nothing else, so that one is replaced.
    const glm::dmat4 root =
        comes_from(scene, "FBX") ? fbx_root_transform(*scene.mMetaData) : local_transform(*scene.mRootNode);
    std::vector<Instance> instances;
    std::vector<std::pair<const aiNode*, glm::dmat4>> waiting = {{scene.mRootNode, root}};
    while (!waiting.empty()) {
        const auto [node, transform] = waiting.back();
        waiting.pop_back();
        for (const uint32_t mesh : std::span(node->mMeshes, node->mNumMeshes)) {
            if (mesh >= scene.mNumMeshes) refuse_as_damaged("a node uses a mesh that is not there");
            instances.push_back({mesh, transform});
        }
        for (uint32_t i = node->mNumChildren; i-- > 0;) {
            const aiNode* child = node->mChildren[i];
            if (child != nullptr) waiting.emplace_back(child, transform * local_transform(*child));
        }
    }
    return instances;
}

/// How many its faces will make. It checks them too: assimp's own validation also refuses models for their materials
/// and animations.
size_t count_triangles(const aiMesh& mesh) {
    if (mesh.mNumFaces > 0 && (mesh.mFaces == nullptr || mesh.mVertices == nullptr))
        refuse_as_damaged("a mesh is incomplete");
    size_t count = 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 0 || face.mIndices == nullptr) refuse_as_damaged("a face has no vertices");
        if (std::ranges::max(std::span(face.mIndices, face.mNumIndices)) >= mesh.mNumVertices) {
            refuse_as_damaged("a face uses a vertex that is not there");
        }
        count += std::max(face.mNumIndices, 2U) - 2;
    }
    return count;
}

void check_triangle_count(const aiScene& scene, const std::vector<Instance>& instances) {
    std::vector<size_t> counts;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        if (mesh == nullptr) refuse_as_damaged("a mesh is incomplete");
        counts.push_back(count_triangles(*mesh));
    }
    size_t total = 0;
    for (const Instance& instance : instances) total += counts[instance.mesh];
    if (total == 0) throw ModelRefusal(no_triangles);
    if (total > max_mesh_triangles) {
        throw ModelRefusal(fmt::format("it has {} triangles, and the limit is {}", total, max_mesh_triangles));
    }
}

/// One of the scene's meshes, ready to be placed any number of times.
class Part {
public:
    Part(const aiMesh& source, bool linear_colors) : source_(&source), linear_colors_(linear_colors) {
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices == 3) triangles_.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        }
        // assimp gives an alpha of 0 to glTF colours that have none.
        has_alpha_ = source.HasVertexColors(0) && std::ranges::any_of(std::span(source.mColors[0], source.mNumVertices),
                                                                      [](const aiColor4D& c) { return c.a != 0; });
    }

    void place(const glm::dmat4& transform, Mesh& mesh) const {
        const glm::dmat3 m(transform);
        const bool mirrored = glm::determinant(m) < 0;
        // The inverse transpose but for a positive factor, in a form that survives a scale of zero.
        const glm::dmat3 for_normals =
            glm::dmat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])) *
            (mirrored ? -1.0 : 1.0);
        std::unordered_map<uint32_t, uint32_t> placed;
        for (std::array<uint32_t, 3> corners : triangles_) {
            if (mirrored) std::swap(corners[1], corners[2]);
            const std::array<glm::vec3, 3> at = {position(corners[0], transform), position(corners[1], transform),
                                                 position(corners[2], transform)};
            const std::optional<glm::vec3> face = face_normal(at);
            if (!face) continue;
            std::array<uint32_t, 3>& triangle = mesh.triangles.emplace_back();
            for (size_t i = 0; i < 3; ++i) {
                const std::optional<glm::vec3> own = normal(corners[i], for_normals);
                const auto next = static_cast<uint32_t>(mesh.positions.size());
                // A vertex that borrows its face's normal cannot be shared with another face.
                triangle[i] = own ? placed.try_emplace(corners[i], next).first->second : next;
                if (triangle[i] != next) continue;
                mesh.positions.push_back(at[i]);
                mesh.normals.push_back(own.value_or(*face));
                mesh.colors.push_back(color(corners[i]));
                mesh.uvs.push_back(uv(corners[i]));
            }
        }
    }

private:
    /// None if the area is lost in the rounding of floats.
    static std::optional<glm::vec3> face_normal(const std::array<glm::vec3, 3>& corners) {
        const glm::dvec3 u = glm::dvec3(corners[1]) - glm::dvec3(corners[0]);
        const glm::dvec3 v = glm::dvec3(corners[2]) - glm::dvec3(corners[0]);
        const glm::dvec3 across = glm::cross(u, v);
        if (glm::length(across) <= std::max(2e-7 * glm::length(u) * glm::length(v), 1e-18)) return std::nullopt;
        return glm::normalize(across);
    }

    [[nodiscard]] glm::vec3 position(uint32_t vertex, const glm::dmat4& transform) const {
        const aiVector3D& stored = source_->mVertices[vertex];
        const glm::dvec3 moved = transform * glm::dvec4(stored.x, stored.y, stored.z, 1);
        if (!glm::all(glm::lessThanEqual(glm::abs(moved), glm::dvec3(max_coordinate)))) {
            throw ModelRefusal("it has a coordinate that is not finite, or is beyond 1e9 metres");
        }
        return moved;
    }

    [[nodiscard]] std::optional<glm::vec3> normal(uint32_t vertex, const glm::dmat3& transform) const {
        if (!source_->HasNormals()) return std::nullopt;
        const aiVector3D& stored = source_->mNormals[vertex];
        const glm::dvec3 turned = transform * glm::dvec3(stored.x, stored.y, stored.z);
        if (!std::isnormal(glm::dot(turned, turned))) return std::nullopt;
        return glm::normalize(turned);
    }

    [[nodiscard]] glm::vec4 color(uint32_t vertex) const {
        if (!source_->HasVertexColors(0)) return glm::vec4(1);
        const aiColor4D& stored = source_->mColors[0][vertex];
        glm::vec4 rgba(stored.r, stored.g, stored.b, has_alpha_ ? stored.a : 1);
        for (int c = 0; c < 4; ++c) {
            rgba[c] = std::isnan(rgba[c]) ? 1 : std::clamp(rgba[c], 0.0F, 1.0F);
            if (c < 3 && !linear_colors_) rgba[c] = static_cast<float>(srgb_to_linear(rgba[c]));
        }
        return rgba;
    }

    [[nodiscard]] glm::vec2 uv(uint32_t vertex) const {
        if (!source_->HasTextureCoords(0)) return glm::vec2(0);
        const aiVector3D& stored = source_->mTextureCoords[0][vertex];
        return std::isfinite(stored.x) && std::isfinite(stored.y) ? glm::vec2(stored.x, stored.y) : glm::vec2(0);
    }

    const aiMesh* source_;
    bool linear_colors_;
    bool has_alpha_ = false;
    std::vector<std::array<uint32_t, 3>> triangles_;
};

void ask_for_geometry_only(Assimp::Importer& importer) {
    // Otherwise a file that has only bones gets a mesh made up for it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    for (const char* extra :
         {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
          AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS}) {
        importer.SetPropertyBool(extra, false);
    }
}

Mesh import_mesh(const fs::path& path) {
    Assimp::Importer importer;
    ask_for_geometry_only(importer);
    auto [scene, inputs] = import_model(importer, path);
    if (scene->mRootNode == nullptr) throw ModelRefusal(no_triangles);
    const std::vector<Instance> instances = find_instances(*scene);
    check_triangle_count(*scene, instances);
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    if (scene == nullptr) refuse_as_damaged(importer.GetErrorString());

    std::vector<Part> parts;
    for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) {
        parts.emplace_back(*source, comes_from(*scene, "glTF"));
    }
    Mesh mesh;
    for (const Instance& instance : instances) parts[instance.mesh].place(instance.transform, mesh);
    if (mesh.triangles.empty()) throw ModelRefusal("none of its triangles has an area");
    mesh.inputs = std::move(inputs);
    return mesh;
}

}  // namespace

std::optional<Mesh> load_mesh(const fs::path& path, std::string& problem) {
    try {
        return import_mesh(path);
    } catch (const ModelRefusal& refusal) {
        problem = refusal.what();
        return std::nullopt;
    }
}

}  // namespace rparticle
