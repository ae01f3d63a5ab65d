#pragma once

#include "metacode/scoping.h"
#include "metacode/value_code.h"

namespace rparticle {

struct Attribute {
    AttributeSpec spec;
    /// Its name in the asset.
    std::string label;
};

/// One use of a node in one system: the glue that hands its properties to its fragments.
struct NodeCode {
    /// Takes slots in the coder's table, and adds the node's attributes to the system's.
    NodeCode(const Node& node, size_t number, ValueCoder& coder, std::vector<Attribute>& attributes);

    [[nodiscard]] bool has_hook(std::string_view hook) const { return names.contains(hook); }

    const Node* node;
    /// What each of `names` gets before it.
    std::string prefix;
    Names names;
    /// The struct Self, the function self_at() that fills it, and what choices, lists and images need.
    Code declarations;
    /// Statements that store the properties which are sampled at birth in the particle.
    Code holding;
    /// The image properties that have an image, in binding order.
    std::vector<const Property*> images;
};

}  // namespace rparticle
