// Edits of whole nodes and parts.
#pragma once

#include <set>

#include "model/layout.h"

namespace rparticle::editor {

/// Something that can be added to a graph.
struct Recipe {
    Section section = Section::Systems;
    /// Its id, unless that is taken.
    std::string name;
    std::string help;
    Json node;
};

/// Every type of the catalog, and each kind of ramp and parameter. They start out doing something that can be seen.
std::vector<Recipe> recipes_of(const Catalog& catalog);
/// An object of that type, with something for each value that it cannot do without. It may add a ramp.
Json new_part(Json& root, const NodeType& type);

/// Has a new part that needs a terrain, a water, or something to act on, name the newest that there is.
void name_likely_nodes(Json& root, const Path& part, const NodeType& type);

NodeRef add_state(Json& root, const Place& place);
/// It is taken after a second. Returns where it is.
Path add_transition(Json& root, const NodeRef& from, const NodeRef& to);

/// Adds a number to the id if it is taken.
NodeRef add_node(Json& root, NodeRef wanted, Json node);
/// With their wires and their places.
void remove_nodes(Json& root, const Catalog& catalog, const std::set<NodeRef>& nodes);

std::optional<std::string> rename_refusal(const Json& root, const NodeRef& node, const std::string& id);
/// Its wires, its place and its random numbers stay.
void rename_node(Json& root, const Catalog& catalog, const NodeRef& node, const std::string& id);

/// Keeps the properties that the new type has too, and those that neither knows.
void change_type(Json& root, const Catalog& catalog, const Part& part, const std::string& type);
/// Removes a trigger, a renderer, an action or the like.
void remove_part(Json& root, const Path& part);
/// Moves a member or an element among its siblings.
void move_item(Json& root, const Path& path, int places);

void set_enabled(Json& root, const Path& node, bool enabled);

/// The systems that are among the nodes, or that those feed.
std::set<NodeRef> systems_fed_by(const std::vector<Wire>& wires, std::set<NodeRef> nodes);
/// Without the editor's own section. If any system is solo, the others still play but draw nothing.
Json for_preview(Json root, const std::set<NodeRef>& solo);

}  // namespace rparticle::editor
