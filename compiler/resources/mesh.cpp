#include "resources/mesh.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <charconv>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <glm/glm.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <unordered_map>

#include "document/files.h"
#include "document/text.h"
#include "resources/srgb.h"

namespace rparticle {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_file_bytes = size_t{1} << 30;
constexpr size_t max_nodes = 250'000;
constexpr size_t max_node_depth = 1000;
constexpr double max_coordinate = 1e9;
constexpr const char* cut_short = "it is cut short";
constexpr const char* no_triangles = "it has no triangles";

/// Its message is the problem.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[noreturn]] void refuse_as_damaged(std::string_view detail) {
    // assimp's messages can quote long runs of the file.
    std::string line(detail.substr(0, 160));
    std::ranges::replace_if(line, [](char c) { return c < ' ' || c > '~'; }, ' ');
    line.erase(line.find_last_not_of(" .") + 1);
    throw Refusal(fmt::format("it is damaged, or is a kind of model that is not supported ({})", line));
}

bool is_lfs_pointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs");
}

std::string lower_case_extension(const fs::path& path) {
    std::string extension = path.extension().string();
    for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return extension;
}

// assimp recurses over nodes and copies the shared ones, so a hierarchy has to be measured before it gets there.

/// For each node, its children.
using Hierarchy = std::vector<std::vector<size_t>>;

Hierarchy gltf_hierarchy(std::string_view file) {
    constexpr size_t glb_header = 20;
    if (file.starts_with("glTF") && file.size() >= glb_header) {
        uint32_t json_bytes = 0;
        std::memcpy(&json_bytes, &file[12], sizeof json_bytes);
        file = file.substr(glb_header, json_bytes);
    }
    const auto document = nlohmann::json::parse(file, nullptr, false);
    const auto nodes = document.find("nodes");
    if (nodes == document.end()) return {};
    Hierarchy hierarchy;
    for (const nlohmann::json& node : *nodes) {
        std::vector<size_t>& indices = hierarchy.emplace_back();
        if (!node.contains("children")) continue;
        for (const nlohmann::json& child : node["children"]) {
            if (child.is_number_unsigned() && child.get<size_t>() < nodes->size()) indices.push_back(child);
        }
    }
    return hierarchy;
}

std::string_view xml_attribute(std::string_view tag, std::string_view name) {
    for (size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
        const size_t quote = tag.find_first_not_of(" \t\n=", at + name.size());
        if (at == 0 || tag[at - 1] > ' ' || quote == std::string_view::npos) continue;
        if (tag[quote] != '"' && tag[quote] != '\'') continue;
        return tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1);
    }
    return {};
}

Hierarchy collada_hierarchy(std::string_view text) {
    Hierarchy hierarchy;
    std::vector<size_t> open;
    std::map<std::string_view, size_t> by_id;
    std::vector<std::pair<size_t, std::string_view>> instances;
    for (size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at)) {
        const size_t end = text.find(text.substr(at).starts_with("<!--") ? "-->" : ">", at);
        const std::string_view tag = text.substr(at + 1, end - at - 1);
        const std::string_view name = tag.substr(0, tag.find_first_of(" \t\n/", 1));
        at = end;
        if (name == "node" || name == "visual_scene") {
            if (!open.empty()) hierarchy[open.back()].push_back(hierarchy.size());
            by_id[xml_attribute(tag, "id")] = hierarchy.size();
            if (!tag.ends_with('/')) open.push_back(hierarchy.size());
            hierarchy.emplace_back();
        } else if (!open.empty() && (name == "/node" || name == "/visual_scene")) {
            open.pop_back();
        } else if (!open.empty() && name == "instance_node") {
            instances.emplace_back(open.back(), xml_attribute(tag, "url"));
        }
    }
    for (const auto& [parent, url] : instances) {
        const auto found = url.starts_with('#') ? by_id.find(url.substr(1)) : by_id.end();
        if (found != by_id.end()) hierarchy[parent].push_back(found->second);
    }
    return hierarchy;
}

/// Removes and returns the id at the start of an FBX record's remaining values.
int64_t take_fbx_id(std::string_view& values, bool binary) {
    int64_t id = 0;
    if (!binary) {
        values.remove_prefix(std::min(values.find_first_not_of(", \t"), values.size()));
        const char* end = std::from_chars(values.data(), values.data() + values.size(), id).ptr;
        values = {end, values.data() + values.size()};
    } else if (values.starts_with('L') && values.size() > sizeof id) {
        std::memcpy(&id, &values[1], sizeof id);
        values.remove_prefix(1 + sizeof id);
    }
    return id;
}

/// Models and the links between objects are never compressed, so a search finds them without parsing the file.
Hierarchy fbx_hierarchy(std::string_view file) {
    using std::string_view_literals::operator""sv;
    const bool binary = file.starts_with("Kaydara FBX Binary");
    const std::string_view model = binary ? "\5Model" : "Model:";
    const std::string_view link = binary ? "\1CS\2\0\0\0OO"sv : R"("OO")"sv;
    std::map<int64_t, size_t> by_id;
    for (size_t at = file.find(model); at != std::string_view::npos; at = file.find(model, at + 1)) {
        std::string_view values = file.substr(at + model.size());
        if (const int64_t id = take_fbx_id(values, binary); id != 0) by_id.emplace(id, by_id.size());
    }
    Hierarchy hierarchy(by_id.size());
    for (size_t at = file.find(link); at != std::string_view::npos; at = file.find(link, at + 1)) {
        std::string_view values = file.substr(at + link.size());
        const auto child = by_id.find(take_fbx_id(values, binary));
        const auto parent = by_id.find(take_fbx_id(values, binary));
        if (child != by_id.end() && parent != by_id.end()) hierarchy[parent->second].push_back(child->second);
    }
    return hierarchy;
}

struct Subtree {
    size_t nodes = 0;
    size_t levels = 0;
};

Subtree measure(const Hierarchy& hierarchy, size_t node, size_t depth, std::vector<Subtree>& known) {
    if (depth + std::max<size_t>(known[node].levels, 1) > max_node_depth) {
        throw Refusal(fmt::format("its nodes are nested more than {} deep, or in a loop", max_node_depth));
    }
    if (known[node].nodes > 0) return known[node];
    Subtree whole{1, 1};
    for (const size_t child : hierarchy[node]) {
        const Subtree part = measure(hierarchy, child, depth + 1, known);
        whole = {whole.nodes + part.nodes, std::max(whole.levels, part.levels + 1)};
    }
    if (whole.nodes > max_nodes) throw Refusal(fmt::format("it has more than {} nodes, with instances", max_nodes));
    return known[node] = whole;
}

void check_hierarchy(const Hierarchy& hierarchy) {
    std::vector<Subtree> known(hierarchy.size());
    for (size_t node = 0; node < hierarchy.size(); ++node) measure(hierarchy, node, 0, known);
}

// What follows makes up for text that assimp misreads, or never finishes reading.

/// Removes and returns the start of `text`, up to the first of `ends`.
std::string_view take_until(std::string_view& text, std::string_view ends) {
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

/// Those before any comment.
std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    while (!line.empty() && !line.starts_with('#')) {
        const std::string_view word = take_until(line, " \t\r");
        if (!word.empty()) words.push_back(word);
    }
    return words;
}

/// assimp passes over a vertex unless it counts 3, 4 or 6 numbers, which gives the later ones the wrong indices.
/// It does not count ".5" as a number.
void append_obj_vertex(std::span<const std::string_view> words, size_t line, std::string& out) {
    if (words[0] == "v" && words.size() == 8) words = words.first(7);
    if (words[0] == "v" && words.size() != 4 && words.size() != 5 && words.size() != 7) {
        throw Refusal(fmt::format("on line {}, a vertex has {} numbers", line, words.size() - 1));
    }
    for (const std::string_view word : words) {
        const size_t sign = word.starts_with('-') || word.starts_with('+') ? 1 : 0;
        out.append(word.substr(0, sign)).append(word.substr(sign).starts_with('.') ? "0" : "");
        out.append(word.substr(sign)).append(" ");
    }
    out.back() = '\n';
}

/// One statement a line, with no indentation and no comments.
std::string tidy_obj(std::string_view text) {
    std::string out = "# assimp refuses a short file.\n";
    for (size_t number = 1; !text.empty(); ++number) {
        std::string line(take_until(text, "\n"));
        for (; line.ends_with('\\') && line.find('#') == std::string::npos; ++number) {
            line.back() = ' ';
            line += take_until(text, "\n");
        }
        const std::vector<std::string_view> words = words_of(line);
        if (words.empty()) continue;
        if (words[0] == "v" || words[0] == "vn" || words[0] == "vt") {
            append_obj_vertex(words, number, out);
        } else {
            // A file's name may hold a #.
            const char* end = words[0] == "mtllib" ? &line.back() : &words.back().back();
            out.append(&words[0].front(), end + 1).append("\n");
        }
    }
    return out;
}

/// assimp refuses a colour that has white space before it.
std::string tidy_collada(std::string_view text) {
    std::string out;
    for (const char c : text) {
        if (!out.ends_with('>') || (c != ' ' && c != '\t' && c != '\n')) out += c;
    }
    return out;
}

/// assimp waits for ever for the end of a header, and makes up the elements that a body lacks.
void check_ply_is_whole(std::string_view file) {
    bool is_text = false;
    double elements = 0;
    for (std::vector<std::string_view> words; words.empty() || words[0] != "end_header";) {
        if (file.empty()) refuse_as_damaged("its PLY header does not end");
        words = words_of(take_until(file, "\r\n"));
        if (words.size() < 3) continue;
        if (words[0] == "format") is_text = words[1] == "ascii";
        if (words[0] == "element") elements += std::strtod(std::string(words[2]).c_str(), nullptr);
    }
    size_t room = is_text ? 0 : file.size();
    while (is_text && !file.empty()) {
        if (!take_until(file, "\r\n").empty()) ++room;
    }
    if (elements > static_cast<double>(room)) refuse_as_damaged(cut_short);
}

void check_stl_is_whole(std::string_view file) {
    const bool is_text = file.starts_with("solid") && file.find('\0') == std::string_view::npos;
    const size_t end = file.rfind("endsolid");
    if (is_text && (end == std::string_view::npos || file.find("endfacet", end) != std::string_view::npos)) {
        refuse_as_damaged(cut_short);
    }
}

/// The bytes to give assimp for a model's main file.
std::string read_model(const fs::path& path) {
    std::string problem;
    std::optional<std::string> file = read_file(path, max_file_bytes, problem);
    if (!file) throw Refusal(problem);
    std::string bytes = std::move(*file);
    const std::string extension = lower_case_extension(path);
    const bool marked =
        bytes.starts_with("\xEF\xBB\xBF") || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (marked || extension == ".obj" || extension == ".dae") bytes = normalize_text(bytes);
    if (bytes.empty()) throw Refusal("it is empty");
    if (is_lfs_pointer(bytes)) throw Refusal("it is a Git LFS pointer; run git lfs pull");
    if (extension == ".gltf" || extension == ".glb") check_hierarchy(gltf_hierarchy(bytes));
    if (extension == ".dae") check_hierarchy(collada_hierarchy(bytes));
    if (extension == ".fbx") check_hierarchy(fbx_hierarchy(bytes));
    if (extension == ".ply") check_ply_is_whole(bytes);
    if (extension == ".stl") check_stl_is_whole(bytes);
    if (extension == ".dae") return tidy_collada(bytes);
    if (extension == ".obj") return tidy_obj(bytes);
    return bytes;
}

/// glTF names its files by URI.
std::string percent_decoded(const std::string& uri) {
    std::string name;
    for (size_t at = 0; at < uri.size(); ++at) {
        uint8_t byte = 0;
        const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                             std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16).ptr == &uri[at + 3];
        name += escaped ? static_cast<char>(byte) : uri[at];
        if (escaped) at += 2;
    }
    return name;
}

class BytesStream : public Assimp::MemoryIOStream {
public:
    explicit BytesStream(std::string_view bytes)
        : MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()) {}

    /// The base class divides by `size`.
    size_t Read(void* to, size_t size, size_t count) override {
        return size == 0 ? 0 : MemoryIOStream::Read(to, size, count);
    }
};

/// The files as assimp sees them. Names are relative to the model's folder, never to the working one.
class ModelFiles : public Assimp::IOSystem {
public:
    ModelFiles(const fs::path& model, std::string bytes) : folder_(model.parent_path()), inputs_{model} {
        contents_[locate(model.filename().string())] = std::move(bytes);
    }

    bool Exists(const char* name) const override {
        std::error_code ignored;
        return contents_.contains(locate(name)) || fs::is_regular_file(locate(name), ignored);
    }

    [[nodiscard]] char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        const fs::path path = locate(name);
        if (!contents_.contains(path)) {
            std::string ignored;
            std::optional<std::string> bytes = read_file(path, max_file_bytes, ignored);
            if (!bytes) return nullptr;
            // Materials go unused, so a broken library of them should not stop the model.
            if (lower_case_extension(path) == ".mtl") bytes = "# assimp refuses an empty one.\n";
            if (is_lfs_pointer(*bytes)) lfs_pointer_ = path.filename().string();
            contents_[path] = std::move(*bytes);
            inputs_.push_back(path);
        }
        return new BytesStream(contents_[path]);
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

    [[nodiscard]] const std::vector<fs::path>& inputs() const { return inputs_; }
    /// The name of a file that turned out to be one, if any did.
    [[nodiscard]] const std::string& lfs_pointer() const { return lfs_pointer_; }

private:
    [[nodiscard]] fs::path locate(const std::string& name) const {
        fs::path literal = folder_ / fs::path(name).lexically_normal();
        std::error_code ignored;
        return fs::exists(literal, ignored) ? literal : folder_ / fs::path(percent_decoded(name)).lexically_normal();
    }

    fs::path folder_;
    std::vector<fs::path> inputs_;
    std::map<fs::path, std::string> contents_;
    std::string lfs_pointer_;
};

/// Puts this thread in the C locale for a while: assimp reads some numbers with strtod.
class PlainLocale {
public:
    PlainLocale() = default;
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;
    ~PlainLocale() { freelocale(uselocale(previous_)); }

private:
    locale_t previous_ = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
};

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
    if (total == 0) throw Refusal(no_triangles);
    if (total > max_mesh_triangles) {
        throw Refusal(fmt::format("it has {} triangles, and the limit is {}", total, max_mesh_triangles));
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
            throw Refusal("it has a coordinate that is not finite, or is beyond 1e9 metres");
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
    const PlainLocale locale;
    Assimp::Importer importer;
    ask_for_geometry_only(importer);
    auto* files = new ModelFiles(path, read_model(path));
    importer.SetIOHandler(files);  // Takes ownership.

    const aiScene* scene = importer.ReadFile(path.filename().string(), 0);
    if (!files->lfs_pointer().empty()) {
        throw Refusal(fmt::format(R"(its file "{}" is a Git LFS pointer; run git lfs pull)", files->lfs_pointer()));
    }
    if (scene == nullptr && !importer.IsExtensionSupported(lower_case_extension(path))) {
        throw Refusal("it is not a glTF, FBX, OBJ, Collada, PLY or STL model");
    }
    if (scene == nullptr) refuse_as_damaged(importer.GetErrorString());
    if (scene->mRootNode == nullptr) throw Refusal(no_triangles);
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
    if (mesh.triangles.empty()) throw Refusal("none of its triangles has an area");
    mesh.inputs = files->inputs();
    return mesh;
}

}  // namespace

std::optional<Mesh> load_mesh(const fs::path& path, std::string& problem) {
    try {
        return import_mesh(path);
    } catch (const Refusal& refusal) {
        problem = refusal.what();
        return std::nullopt;
    }
}

}  // namespace rparticle
