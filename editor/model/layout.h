// Where nodes and notes lie in the graph. The file keeps that under "editor".
#pragma once

#include <functional>
#include <map>

#include "model/wires.h"

namespace rparticle::editor {

/// Of a top left corner.
using Place = std::array<double, 2>;
using Places = std::map<NodeRef, Place>;

inline constexpr double node_width = 180;

Path place_path(const NodeRef& node);
Places stored_places(const Json& root);
/// They are rounded to whole numbers.
void store_places(Json& root, const Places& places);
void forget_place(Json& root, const NodeRef& node);

using Heights = std::function<double(const NodeRef&)>;

/// A place for every node: those that are `given` stay, and the rest go near what they are wired to. With none given,
/// each system gets a block of its own, in which the wires run from left to right.
Places arrange(const std::vector<NodeRef>& nodes, const std::vector<Wire>& wires, const Heights& height,
               const Places& given = {});

struct Note {
    std::string text;
    Place place{};
    Place size{240, 120};
};

std::vector<Note> notes_of(const Json& root);
/// An index past the end adds one.
void store_note(Json& root, size_t index, const Note& note);
void remove_note(Json& root, size_t index);

}  // namespace rparticle::editor
