// An asset's tables as JSON, for the description that goes with the shaders for other engines.
#pragma once

#include "document/json.h"
#include "rpfx_generated.h"

namespace rparticle {

/// From the name of an enumerator: "BirthTick" becomes "birth_tick".
std::string snake_case(std::string_view name);

/// Adds the members that say how its data is laid out.
void describe_data(const rpfx::AssetT& asset, Json& description);

/// These leave out the shaders.
Json describe_pass(const rpfx::PassT& pass);
Json describe_renderer(const rpfx::RendererT& renderer, size_t system);

}  // namespace rparticle
