// Assets assembled by hand, for what no node of the library does.
#pragma once

#include "support/playing.h"

namespace rparticle::test {

/// Compiles GLSL that has the binding convention, a `Group group`, and the `lane` and `element` of its invocation.
/// `body` runs in the lanes that are in use. Throws the diagnostics if it fails. With `guarded`, it counts as a
/// user's code.
std::shared_ptr<const Shader> compile_kernel(const std::string& declarations, const std::string& body,
                                             bool guarded = false);

/// One system, whose first step gives birth to `count` particles by running `birth`. Each run of four words is an
/// integer attribute: "0", "1" and so on.
rpfx::AssetT hand_made_asset(uint32_t count, uint32_t particle_words, const Shader& birth);

/// Takes such an asset's first step, and returns its attributes one after another. So many must have died at birth.
std::vector<uint32_t> results_on(const Backend& backend, const rpfx::AssetT& asset, uint32_t dead = 0);

}  // namespace rparticle::test
