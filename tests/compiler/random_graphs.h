#pragma once

#include <set>
#include <string>

#include "fragments/library.h"

namespace rparticle::test {

/// An effect of two or three systems that triggers chain together. Its nodes and their properties are drawn from the
/// library's own headers, so a new type takes part by itself. Consecutive seeds go through all the types in turn, and
/// `used` gets those of this one. The files that it names are saved in the scratch folder.
std::string random_graph(uint32_t seed, const Library& library, std::set<const NodeType*>& used);

/// Likewise, one system of spring bodies, of rigid pieces or of creatures. Five seeds in a row take in all their types.
std::string random_body_graph(uint32_t seed, const Library& library, std::set<const NodeType*>& used);

/// Likewise a terrain, a water, all the types that stand on them, and a script that has every condition and action.
std::string random_scene_graph(uint32_t seed, const Library& library, std::set<const NodeType*>& used);

/// Whether it is one of the types that only a scene has.
bool is_of_scenes(const NodeType& type);

}  // namespace rparticle::test
