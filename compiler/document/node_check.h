#pragma once

#include "document/value_check.h"

namespace rparticle {

/// The type that a node's object names, or null after an error.
const NodeType* check_type(const Json& json, NodeKind kind, FragmentSearch& fragments, const Reporter& reporter);

/// Fills in the salt and properties of a node that has its type. Its salt, on entry, is the one it has without a
/// seed. `other_names` are members that the caller reads itself.
void check_node(const Json& json, std::vector<std::string> other_names, const Definitions& definitions,
                const Reporter& reporter, Node& node);

/// The salt of a node without a seed, or with a seed that is text.
uint32_t salt_of_name(NodeKind kind, std::string_view name);

}  // namespace rparticle
