#pragma once

#include "fragments/scoping.h"
#include "metacode/value_code.h"
#include "resources/resources.h"

namespace rparticle {

struct Attribute {
    AttributeSpec spec;
    /// Its name in the asset.
    std::string label;
};

/// What the nodes of one system share.
struct NodeContext {
    ValueCoder& coder;
    const Resources& resources;
    std::vector<Attribute>& attributes;
};

struct NodeCode;

struct BoundTexture {
    const Property* property = nullptr;
    size_t binding = 0;
    /// What reads it; null for a cube.
    const NodeCode* settings = nullptr;
};

/// One use of a node in one system: the glue that hands its properties to its fragments.
struct NodeCode {
    /// Takes slots in the coder's table, and adds the node's attributes to the system's. `number` is its own in the
    /// system, and `index` its place among those of its kind. It has a texture for each image that is given.
    NodeCode(const Node& node, size_t number, size_t index, std::vector<BoundTexture> textures,
             const NodeContext& context);

    [[nodiscard]] bool has_hook(std::string_view hook) const { return names.contains(hook); }

    const Node* node;
    /// What each of `names` gets before it.
    std::string prefix;
    Names names;
    /// The struct Self, the function self_at() that fills it, and what choices, lists and images need.
    Code declarations;
    /// The members of Self that are constants in this build. Built-in code gets them written in, so that the branches
    /// which they rule out are gone before the optimiser has to inline them.
    std::map<std::string, std::string, std::less<>> constants;
    /// Statements that store the properties which are sampled at birth in the particle.
    Code holding;
    std::vector<BoundTexture> textures;
};

}  // namespace rparticle
