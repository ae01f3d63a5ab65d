// Reading a value as it is written, and changing it from one form to another.
#pragma once

#include "model/catalog.h"

namespace rparticle::editor {

enum class ValueForm : uint8_t {
    Constant,
    /// One of the property's words, such as "forever".
    Word,
    /// A list in which not all are plain numbers.
    Components,
    Random,
    Ramp,
    Parameter,
    /// What the compiler will refuse.
    Other,
};

ValueForm form_of(const Json& value);

/// What is written there, or else the default.
const Json& value_or_default(const Json& root, const Path& path, const PropertySpec& spec);

/// What a value typically comes to: itself, the middle of a range, the start of a ramp, a parameter's default. It has
/// as many numbers as the type. Empty for a word, and for what is broken.
std::vector<double> typical_numbers(const Json& root, const Json& value, PropertyType type);

/// How many numbers a ramp or a parameter gives.
int width_of(const Json& root, const NodeRef& node);

/// Turns the value at a path into a constant, a range, components, or a new ramp or parameter, and keeps its typical
/// numbers. Returns the node that it made, if any.
std::optional<NodeRef> change_form(Json& root, const Path& path, const PropertySpec& spec, NodeKind owner,
                                   ValueForm form);

/// Makes the value follow a ramp or a parameter that exists.
void feed_value(Json& root, const Path& path, const PropertySpec& spec, NodeKind owner, const NodeRef& source);

/// What a ramp there runs over unless it says otherwise.
std::string usual_clock(const PropertySpec& spec, NodeKind owner);

}  // namespace rparticle::editor
