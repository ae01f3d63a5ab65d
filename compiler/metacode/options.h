#pragma once

namespace rparticle {

struct BuildOptions {
    /// Keeps every number and ramp in the systems' tables, so that changing one changes no shader.
    bool preview = false;
    /// Stores each particle's id, age and velocity, whether or not the effect needs them.
    bool keep_state = false;
    /// For tools: adds a last system that draws the colliders.
    bool shows_colliders = false;
    /// For other engines: also makes the vertex shaders that take their particles as vertex attributes.
    bool attribute_shaders = false;
    /// For a preview that a game is to play: it measures its bounds, as a shipping build does.
    bool keeps_bounds = false;
};

}  // namespace rparticle
