// What the editor knows of a document's nodes, all of it from the fragments' headers.
#pragma once

#include <filesystem>

#include "fragments/library.h"
#include "model/path.h"

namespace rparticle::editor {

/// In the order of the graph's columns, roughly.
enum class Section : uint8_t {
    Parameters,
    Ramps,
    Anchors,
    Terrains,
    Waters,
    Emitters,
    Fields,
    Colliders,
    Handlers,
    Systems,
    Subeffects,
    States
};
inline constexpr std::array all_sections = {Section::Parameters, Section::Ramps,      Section::Anchors,
                                            Section::Terrains,   Section::Waters,     Section::Emitters,
                                            Section::Fields,     Section::Colliders,  Section::Handlers,
                                            Section::Systems,    Section::Subeffects, Section::States};

/// "emitters", and "emitter".
const std::string& key_of(Section section);
std::string noun_of(Section section);
/// None for what is not made from a fragment.
std::optional<NodeKind> kind_of(Section section);

/// That of the nodes which an id names.
Section section_named_by(const PropertySpec& id);

struct NodeRef {
    Section section = Section::Systems;
    std::string id;

    [[nodiscard]] Path path() const { return {key_of(section), id}; }
    auto operator<=>(const NodeRef&) const = default;
};

/// The node that a path leads to, or into.
std::optional<NodeRef> node_at(const Path& path);
/// Section by section, in the file's order.
std::vector<NodeRef> nodes_of(const Json& root);
std::vector<NodeRef> nodes_of(const Json& root, Section section);
bool is_enabled(const Json& root, const Path& node);

/// An object that has a type's properties: a node, or a trigger, renderer, shading step, image or list item in one.
struct Part {
    Path path;
    NodeKind kind = NodeKind::System;
    /// Null for a list item, and if the type is unknown.
    const NodeType* type = nullptr;
    std::span<const PropertySpec> properties;
};

/// A kind, the key under which it holds parts, and their kind.
inline constexpr std::array<std::tuple<NodeKind, const char*, NodeKind>, 7> inner_parts = {
    {{NodeKind::Emitter, "trigger", NodeKind::Trigger},
     {NodeKind::System, "solver", NodeKind::Solver},
     {NodeKind::System, "render", NodeKind::Renderer},
     {NodeKind::Renderer, "shading", NodeKind::Shading},
     {NodeKind::State, "actions", NodeKind::Action},
     {NodeKind::State, "transitions", NodeKind::Transition},
     {NodeKind::Transition, "when", NodeKind::Condition}}};

class Catalog {
public:
    /// The built-in types.
    Catalog() = default;
    /// With the users' types that an effect in that folder can name.
    Catalog(const Json& root, const std::filesystem::path& folder, const std::vector<std::filesystem::path>& more);

    [[nodiscard]] const Library& library() const { return library_; }
    /// The object at a path, as one of the kind.
    [[nodiscard]] Part part(const Json& root, const Path& path, NodeKind kind) const;
    /// The node itself if it has a type, then all the parts in it.
    [[nodiscard]] std::vector<Part> parts_of(const Json& root, const NodeRef& node) const;

private:
    void add_parts(const Json& root, const Part& part, std::vector<Part>& parts) const;

    Library library_;
};

}  // namespace rparticle::editor
