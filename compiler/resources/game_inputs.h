// Lists in an asset what the game supplies to its nodes.
#pragma once

#include <span>

#include "document/effect.h"
#include "rpfx_generated.h"

namespace rparticle {

/// Null if the node's type takes nothing from the game, or it has not been listed.
const rpfx::InputT* find_input(const rpfx::AssetT& asset, const Node& node);

/// `model` is the table of the node's mesh_surface, if it has one.
const rpfx::InputT& add_input(rpfx::AssetT& asset, const Node& node, std::span<const uint32_t> model);

/// What a pool of one instance sets aside for it.
uint32_t reserved_words(const rpfx::InputT& input);

/// What the game calls an image or a cube map of the node; empty if it cannot replace it.
std::string name_of_texture(const Node& node, const Property& texture);

/// Its index among the inputs. Empty if that name is taken by a texture of another shape.
std::optional<uint32_t> add_texture_input(rpfx::AssetT& asset, const std::string& name, const rpfx::TextureT& texture);

}  // namespace rparticle
