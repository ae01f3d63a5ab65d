#include "model/graph_edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/bodies.h"
#include "model/values.h"

namespace rparticle::editor {
namespace {

constexpr std::string_view fixed_recipes = R"([
  ["systems", "particles", "One population of particles: how long they live, and how they look.", {"lifetime": 2}],
  ["ramps", "curve", "A number that changes: over a particle's life, over time, or over something else.",
    {"keys": [{"t": 0, "value": 1}, {"t": 1, "value": 0}]}],
  ["ramps", "gradient", "A colour that changes. It may be brighter than white, to glow.",
    {"keys": [{"t": 0, "value": [4, 2, 0.4, 1]}, {"t": 0.5, "value": [2, 0.3, 0.02, 1]}, {"t": 1, "value": [0.5, 0.02, 0, 0]}]}],
  ["ramps", "path", "A vector that changes, such as a position.",
    {"keys": [{"t": 0, "value": [0, 0, 0]}, {"t": 1, "value": [1, 0, 0]}]}],
  ["parameters", "number", "A number that the game sets.", {"default": 1, "min": 0, "max": 2}],
  ["parameters", "switch", "On or off, as the game says.", {"type": "bool", "default": true}],
  ["parameters", "tint", "A colour that the game sets.", {"type": "color", "default": [1, 1, 1, 1]}],
  ["parameters", "vector", "A position or a direction that the game sets.", {"type": "position", "default": [0, 0, 0]}],
  ["terrains", "hills", "A terrain of rolling hills. Select it to paint it in the viewport.", {"low_line": 0, "shading": {"type": "lit"}}],
  ["terrains", "island", "A terrain that rises to the middle, for water to surround.", {"form": "island", "low_line": 0.3, "shading": {"type": "lit"}}],
  ["terrains", "coast", "A terrain that slopes down to a beach.", {"form": "coast", "low_line": 0.3, "shading": {"type": "lit"}}],
  ["waters", "sea", "Water over a terrain, with waves that turn toward the shore and break.", {}],
  ["subeffects", "subeffect", "Another effect, which plays within this one.", {}],
  ["anchors", "anchor", "A place that the game moves, such as a hand or a target.", {"position": [1, 1, 0]}]
])";

Json plain_part(const NodeType& type) {
    Json part = Json::object({{"type", Json::string(type.name)}});
    for (const PropertySpec& spec : type.properties) {
        if (!spec.is_required()) continue;
        const std::vector<double> ones(takes_one_number(spec.type) ? 1 : value_width(spec.type),
                                       std::clamp(1.0, spec.lowest, spec.highest));
        if (!ones.empty()) part.set(spec.name, numbers_json(ones));
        if (spec.type == PropertyType::Curve || spec.type == PropertyType::Points)
            part.set(spec.name, literal("[[-1, 0, 0], [-0.5, 1, 0], [0.5, 1, 0], [1, 0, 0]]"));
    }
    return part;
}

}  // namespace

Json new_part(Json& root, const NodeType& type) {
    Json part = plain_part(type);
    for (const PropertySpec& spec : type.properties) {
        if (!spec.is_required() || !spec.is_over_level || spec.type != PropertyType::Color) continue;
        const NodeRef ramp = add_node(root, {Section::Ramps, type.name + "_" + spec.name}, literal(R"({"keys": [
            {"t": 0, "value": [0.5, 0.02, 0, 0]}, {"t": 0.3, "value": [1.8, 0.4, 0.01, 1]}, {"t": 1, "value": [3.6, 2.3, 0.5, 1]}]})"));
        part.set(spec.name, Json::object({{"ramp", Json::string(ramp.id)}}));
    }
    return part;
}

std::vector<Recipe> recipes_of(const Catalog& catalog) {
    std::vector<Recipe> recipes;
    for (const Json& row : literal(fixed_recipes).items) {
        const NodeRef node = node_at({row.items[0].text, row.items[1].text}).value_or(NodeRef());
        recipes.push_back({node.section, node.id, row.items[2].text, row.items[3]});
    }
    for (const Section section : {Section::Emitters, Section::Fields, Section::Colliders, Section::Handlers}) {
        const NodeKind kind = kind_of(section).value_or(NodeKind::Field);
        for (const std::string& name : catalog.library().type_names(kind)) {
            const NodeType& type = *catalog.library().find(kind, name);
            Json& node = recipes.emplace_back(Recipe{section, name, type.help, plain_part(type)}).node;
            if (kind != NodeKind::Emitter) continue;
            node.set("rate", number_json(100));
            node.set("speed", number_json(2));
            if (name == "directional") node.set("spread", number_json(15));
            if (type.body != Body::None) start_body(node, type);
        }
    }
    const auto rank = [](const Recipe& recipe) {
        if (recipe.section == Section::Systems) return 0;
        return kind_of(recipe.section) ? 1 : 2;
    };
    std::ranges::stable_sort(recipes, {}, rank);
    return recipes;
}

void name_likely_nodes(Json& root, const Path& part, const NodeType& type) {
    const bool is_needy = type.kind == NodeKind::Action || type.kind == NodeKind::Condition || !type.borrows.empty();
    for (const PropertySpec& spec : type.properties) {
        if (!is_needy || spec.type != PropertyType::Id || find(root, part / spec.name) != nullptr) continue;
        std::vector<NodeRef> nodes = nodes_of(root, section_named_by(spec));
        const auto to = std::ranges::find(type.properties, "to", &PropertySpec::name);
        if (spec.name == "parameter")
            std::erase_if(nodes, [&](const NodeRef& node) { return width_of(root, node) != value_width(to->type); });
        if (!nodes.empty()) put(root, part / spec.name, Json::string(nodes.back().id));
    }
    const Json* size = find(root, {"terrains", text_at(root, part / "terrain"), "size", "1"});
    if (type.land == Landform::Water && size != nullptr) put(root, part / "level", number_json(size->number / 4));
}

NodeRef add_state(Json& root, const Place& place) {
    const NodeRef state =
        add_node(root, {Section::States, nodes_of(root, Section::States).empty() ? "idle" : "state"}, Json::object());
    store_places(root, {{state, place}});
    return state;
}

Path add_transition(Json& root, const NodeRef& from, const NodeRef& to) {
    return add_part(
        root, from.path() / "transitions",
        Json::object({{"to", Json::string(to.id)}, {"when", literal(R"({"type": "timer", "seconds": 1})")}}));
}

NodeRef add_node(Json& root, NodeRef wanted, Json node) {
    const size_t digits = wanted.id.find_last_not_of("0123456789");
    const bool is_numbered = digits != std::string::npos && digits + 1 < wanted.id.size() && wanted.id[digits] == '_';
    const std::string stem = is_numbered ? wanted.id.substr(0, digits) : wanted.id;
    for (int number = 2; find(root, wanted.path()) != nullptr; ++number) wanted.id = fmt::format("{}_{}", stem, number);
    put(root, wanted.path(), std::move(node));
    // Ground is hard to paint by night.
    if (wanted.section == Section::Terrains && root.find("view") == nullptr) {
        put(root, {"view", "background"}, Json::string("day"));
        move_item(root, {"view"}, 2 - static_cast<int>(root.items.size()));
    }
    // What only the editor reads stays at the end of the file.
    if (root.find("editor") != nullptr && root.items.back().key == key_of(wanted.section) &&
        root.items.back().items.size() == 1)
        move_item(root, {"editor"}, static_cast<int>(root.items.size()));
    return wanted;
}

void remove_nodes(Json& root, const Catalog& catalog, const std::set<NodeRef>& nodes) {
    disconnect_all(root, catalog,
                   [&](const Wire& wire) { return nodes.contains(wire.from) && !nodes.contains(wire.to); });
    for (const NodeRef& node : nodes) {
        erase(root, node.path());
        if (items_at(root, {key_of(node.section)}).empty()) root.erase(key_of(node.section));
        forget_place(root, node);
    }
}

std::optional<std::string> rename_refusal(const Json& root, const NodeRef& node, const std::string& id) {
    if (id.empty() || id.find('\0') != std::string::npos) return "A name cannot be empty.";
    if (id != node.id && find(root, NodeRef{node.section, id}.path()) != nullptr)
        return fmt::format("Another {} is called {} already.", noun_of(node.section), in_quotes(id));
    if (node.section == Section::Anchors && (lower_case(id) == "effect" || lower_case(id) == "world"))
        return "Every effect has that anchor already.";
    return std::nullopt;
}

void rename_node(Json& root, const Catalog& catalog, const NodeRef& node, const std::string& id) {
    if (id == node.id || find(root, node.path()) == nullptr) return;
    for (const Wire& wire : wires_of(root, catalog)) {
        if (wire.from == node) put(root, wire.name, Json::string(id));
    }
    Json& renamed = *find(root, node.path());
    if (kind_of(node.section) && renamed.is(Json::Kind::Object)) {
        if (renamed.find("seed") == nullptr) renamed.set("seed", Json::string(node.id));
        if (text_at(renamed, {"seed"}) == id) renamed.erase("seed");
    }
    renamed.key = id;
    forget_place(root, {node.section, id});
    if (Json* place = find(root, place_path(node))) place->key = id;
}

void change_type(Json& root, const Catalog& catalog, const Part& part, const std::string& type) {
    const NodeType* next = catalog.library().find(part.kind, type);
    if (next == nullptr || next == part.type) return;
    put(root, part.path / "type", Json::string(type));
    move_item(root, part.path / "type", -static_cast<int>(items_at(root, part.path).size()));
    for (const PropertySpec& old : part.properties) {
        const auto same = std::ranges::find(next->properties, old.name, &PropertySpec::name);
        if (same == next->properties.end() || same->type != old.type || same->choices != old.choices ||
            same->is_constant != old.is_constant)
            erase(root, part.path / old.name);
    }
    if (next->body != Body::None && (part.type == nullptr || part.type->body == Body::None))
        start_body(*find(root, part.path), *next);
    name_likely_nodes(root, part.path, *next);
    if (next->lights) erase(root, part.path / "shading");
    for (const PropertySpec& spec : next->properties) {
        if (!spec.is_required() || find(root, part.path / spec.name) != nullptr) continue;
        Json scratch;
        if (plain_part(*next).find(spec.name) != nullptr)
            put(root, part.path / spec.name, *new_part(spec.is_over_level ? root : scratch, *next).find(spec.name));
    }
}

void remove_part(Json& root, const Path& part) {
    const Json* parent = find(root, parent_of(part));
    const Path list = parent != nullptr && parent->is(Json::Kind::Array) ? parent_of(part) : part;
    erase(root, part);
    if (!items_at(root, list).empty()) return;
    // A system without the key would be drawn as billboards, and a terrain would be lit.
    list.back() == "render" || list[0] == "terrains" ? static_cast<void>(put(root, list, Json::array()))
                                                     : erase(root, list);
}

void move_item(Json& root, const Path& path, int places) {
    const Json* item = find(root, path);
    if (item == nullptr || path.empty()) return;
    std::vector<Json>& items = find(root, parent_of(path))->items;
    const auto from = items.begin() + (item - items.data());
    const auto to = items.begin() + std::clamp<ptrdiff_t>(from - items.begin() + places, 0, std::ssize(items) - 1);
    from < to ? std::rotate(from, from + 1, to + 1) : std::rotate(to, from, from + 1);
}

void set_enabled(Json& root, const Path& node, bool enabled) {
    enabled ? erase(root, node / "enabled") : static_cast<void>(put(root, node / "enabled", Json::boolean(false)));
}

std::set<NodeRef> systems_fed_by(const std::vector<Wire>& wires, std::set<NodeRef> nodes) {
    // A ramp feeds an emitter, which feeds a system.
    for (int hop = 0; hop < 2; ++hop) {
        for (const Wire& wire : wires) {
            if (wire.from.section != Section::Systems && nodes.contains(wire.from)) nodes.insert(wire.to);
        }
    }
    std::erase_if(nodes, [](const NodeRef& node) { return node.section != Section::Systems; });
    return nodes;
}

Json for_preview(Json root, const std::set<NodeRef>& solo) {
    root.erase("editor");
    for (const NodeRef& system : nodes_of(root, Section::Systems)) {
        if (!solo.empty() && !solo.contains(system)) put(root, system.path() / "render", Json::array());
    }
    for (const NodeRef& subeffect : nodes_of(root, Section::Subeffects)) {
        if (!solo.empty()) set_enabled(root, subeffect.path(), false);
    }
    return root;
}

}  // namespace rparticle::editor
