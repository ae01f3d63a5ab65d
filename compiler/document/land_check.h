// Terrains and waters, and the nodes that stand on them.
#pragma once

#include "document/effect.h"
#include "document/reporter.h"

namespace rparticle {

inline constexpr size_t max_lands = 16;

/// By "terrain" or "water", and then by id. One that is switched off or unsound is empty.
using Lands = std::map<std::string, std::map<std::string, std::optional<Node>>>;

/// A terrain that says nothing of its shading is lit.
Json with_usual_shading(Json land, const NodeType& type);

/// Gives a node its lender, and the properties that it borrows. False if it has none.
bool borrow(Node& node, const Lands& lands, const Reporter& reporter);

System system_that_draws(const Node& land, const Library& library);

/// The node itself, or the one that it borrows from at any remove. Null if there is none.
const Node* land_under(const Node& node, Landform wanted);

}  // namespace rparticle
