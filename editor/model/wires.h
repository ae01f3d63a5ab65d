// The references between a document's nodes, which the graph shows as wires.
#pragma once

#include <functional>

#include "model/catalog.h"

namespace rparticle::editor {

struct Wire {
    /// It may be missing from the document.
    NodeRef from;
    NodeRef to;
    /// The list or property that it feeds, and within that the text which names `from`.
    Path port;
    Path name;
    /// Null for a system's list and for a trigger.
    const PropertySpec* spec = nullptr;
    NodeKind owner = NodeKind::System;
};

/// A place in a node that can take a wire.
struct Inlet {
    enum class Takes : uint8_t { List, Trigger, Value, Anchor, Node };

    Path path;
    Takes takes = Takes::Value;
    /// Such as "Size", or "Billboard: texture: scroll".
    std::string label;
    const PropertySpec* spec = nullptr;
    NodeKind owner = NodeKind::System;
};

/// Both point into the catalog.
std::vector<Wire> wires_of(const Json& root, const Catalog& catalog);
std::vector<Inlet> inlets_of(const Json& root, const Catalog& catalog, const NodeRef& node);

/// "tail_fade" as "Tail fade".
std::string as_label(std::string_view name);

/// Whether an inlet takes nodes of that section at all.
bool takes_section(const Inlet& inlet, Section section);
/// Why that wire cannot be made, or nothing if it can.
std::optional<std::string> refusal(const Json& root, const NodeRef& from, const Inlet& inlet);

void connect(Json& root, const NodeRef& from, const Inlet& inlet);
/// Drops what does nothing with the events that an emitter's triggers now listen to, and adds what those need.
void suit_triggers(Json& root, const Path& emitter);
/// A value keeps what it typically came to. Other wires' paths may change.
void disconnect(Json& root, const Wire& wire);
void disconnect_all(Json& root, const Catalog& catalog, const std::function<bool(const Wire&)>& is_cut);

}  // namespace rparticle::editor
