#include "model/catalog.h"

#include <algorithm>
#include <set>

#include "document/effect.h"

namespace rparticle::editor {

const std::string& key_of(Section section) {
    static const std::array<std::string, all_sections.size()> keys = {
        "parameters", "ramps",     "anchors",  "terrains", "waters",     "emitters",
        "fields",     "colliders", "handlers", "systems",  "subeffects", "states"};
    return keys.at(static_cast<size_t>(section));
}

std::string noun_of(Section section) {
    return key_of(section).substr(0, key_of(section).size() - 1);
}

std::optional<NodeKind> kind_of(Section section) {
    for (const NodeKind kind : wired_kinds) {
        if (section_name(kind) == key_of(section)) return kind;
    }
    if (section == Section::Subeffects) return NodeKind::Subeffect;
    if (section == Section::Terrains || section == Section::Waters) return NodeKind::Renderer;
    if (section == Section::States) return NodeKind::State;
    return section == Section::Systems ? std::optional(NodeKind::System) : std::nullopt;
}

Section section_named_by(const PropertySpec& id) {
    const auto* const found = std::ranges::find(all_sections, id.name, noun_of);
    if (found != all_sections.end()) return *found;
    return id.name == "to" ? Section::States : Section::Colliders;
}

std::optional<NodeRef> node_at(const Path& path) {
    for (const Section section : all_sections) {
        if (path.size() >= 2 && path[0] == key_of(section)) return NodeRef{section, path[1]};
    }
    return std::nullopt;
}

std::vector<NodeRef> nodes_of(const Json& root, Section section) {
    std::vector<NodeRef> nodes;
    const Json* list = root.find(key_of(section));
    if (list == nullptr || !list->is(Json::Kind::Object)) return nodes;
    std::set<std::string_view> seen;
    for (const Json& node : list->items) {
        if (seen.insert(node.key).second) nodes.push_back({section, node.key});
    }
    return nodes;
}

std::vector<NodeRef> nodes_of(const Json& root) {
    std::vector<NodeRef> nodes;
    for (const Section section : all_sections) std::ranges::move(nodes_of(root, section), std::back_inserter(nodes));
    return nodes;
}

bool is_enabled(const Json& root, const Path& node) {
    const Json* flag = find(root, node / "enabled");
    return flag == nullptr || !flag->is(Json::Kind::Bool) || flag->number != 0;
}

Catalog::Catalog(const Json& root, const std::filesystem::path& folder,
                 const std::vector<std::filesystem::path>& more) {
    std::vector<std::filesystem::path> folders = {folder};
    for (const Json& item : items_at(root, {"fragments"})) {
        std::string path = item.text;
        std::ranges::replace(path, '\\', '/');
        folders.push_back(folder / path);
    }
    folders.insert(folders.end(), more.begin(), more.end());
    // A build reports the faults of those that are used.
    Diagnostics ignored;
    FragmentSearch(library_, folders, ignored).load_all();
}

Part Catalog::part(const Json& root, const Path& path, NodeKind kind) const {
    if (const std::optional<NodeRef> land =
            kind == NodeKind::Renderer && path.size() == 2 ? node_at(path) : std::nullopt)
        return {path, kind, &library_.base(noun_of(land->section)), library_.base(noun_of(land->section)).properties};
    const bool has_types = std::ranges::count(typed_kinds, kind) > 0;
    const std::string name = text_at(root, path / "type", kind == NodeKind::Renderer ? default_renderer : "");
    const NodeType* type = has_types ? library_.find(kind, lower_case(name)) : &library_.base(kind_name(kind));
    return {path, kind, type, type == nullptr ? std::span<const PropertySpec>() : type->properties};
}

std::vector<Part> Catalog::parts_of(const Json& root, const NodeRef& node) const {
    std::vector<Part> parts;
    if (const std::optional<NodeKind> kind = kind_of(node.section))
        add_parts(root, part(root, node.path(), *kind), parts);
    return parts;
}

void Catalog::add_parts(const Json& root, const Part& part, std::vector<Part>& parts) const {
    parts.push_back(part);
    for (const PropertySpec& spec : part.properties) {
        // Strokes hold no wires and no files, and can be thousands.
        const bool is_paint = spec.name == "strokes" && part.type != nullptr && part.type->land != Landform::None;
        if (is_paint || (spec.type != PropertyType::Image && spec.type != PropertyType::List)) continue;
        for (const Path& path : parts_at(root, part.path / spec.name))
            parts.push_back(spec.type == PropertyType::List ? Part{path, part.kind, nullptr, spec.item}
                                                            : this->part(root, path, NodeKind::Image));
    }
    for (const auto& [outer, key, inner] : inner_parts) {
        if (part.kind != outer) continue;
        for (const Path& path : parts_at(root, part.path / key)) add_parts(root, this->part(root, path, inner), parts);
    }
}

}  // namespace rparticle::editor
