// The inspector's controls for something that has a type: a node, or a trigger, renderer or shading step in one.
#pragma once

#include "inspector/row.h"

namespace rparticle::editor {

/// Its properties, in groups by the fragments that declare them, and then the parts within it.
void add_part_controls(Session& session, QVBoxLayout& column, const Part& part);

/// A combo of the types of its kind.
QComboBox* make_type_combo(Session& session, const Part& part);

/// The members of an object that none of the known names is for, each with a button to remove it.
void add_unknown_members(Session& session, QVBoxLayout& column, const Path& object,
                         const std::vector<std::string>& known);

}  // namespace rparticle::editor
