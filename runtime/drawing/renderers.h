// The state that a renderer is drawn with, whichever API draws it.
#pragma once

#include <rparticle/rparticle_draws.h>

#include "rpfx/drawing.h"
#include "rpfx_generated.h"

namespace rparticle::runtime {

inline rp_phase phase_of(const rpfx::Renderer& renderer) {
    if ((renderer.view_reads() & bit(rpfx::ViewBinding::SceneColor)) != 0) return RP_PHASE_REFRACTING;
    return renderer.blend() == rpfx::Blend::Opaque ? RP_PHASE_OPAQUE : RP_PHASE_TRANSLUCENT;
}

/// The target's alpha becomes how much of the scene is covered, which light that is added, filtered or bent leaves
/// alone.
inline rp_blend blend_of(const rpfx::Renderer& renderer) {
    const rpfx::Blend blend = renderer.blend();
    if (blend == rpfx::Blend::Opaque) return {RP_FACTOR_ONE, RP_FACTOR_ZERO, RP_FACTOR_ONE, RP_FACTOR_ZERO};
    const bool covers = blend == rpfx::Blend::Over && phase_of(renderer) != RP_PHASE_REFRACTING;
    return {.source_color = blend == rpfx::Blend::Multiply ? RP_FACTOR_TARGET_COLOR : RP_FACTOR_ONE,
            .target_color = blend == rpfx::Blend::Add ? RP_FACTOR_ONE : RP_FACTOR_ONE_MINUS_SOURCE_ALPHA,
            .source_alpha = covers ? RP_FACTOR_ONE : RP_FACTOR_ZERO,
            .target_alpha = covers ? RP_FACTOR_ONE_MINUS_SOURCE_ALPHA : RP_FACTOR_ONE};
}

/// For each particle, in a view that draws land with at most so many cells a side.
inline uint32_t vertices_drawn(const rpfx::Renderer& renderer, uint32_t land_cells) {
    if (renderer.land_cells() <= land_cells) return renderer.vertices_per_particle();
    return static_cast<uint32_t>(rpfx::land_vertices(land_cells));
}

/// `axis` is the wrap that repeats along that axis alone.
inline rp_wrap wrap_along(rpfx::Wrap axis, rpfx::Wrap wrap) {
    if (wrap == rpfx::Wrap::Mirror) return RP_WRAP_MIRROR;
    return wrap == rpfx::Wrap::Repeat || wrap == axis ? RP_WRAP_REPEAT : RP_WRAP_CLAMP;
}

/// Whether a sort's list is read in any of some phases.
inline bool is_needed(const rpfx::System& system, uint32_t sort, uint32_t phases) {
    return std::any_of(system.renderers()->begin(), system.renderers()->end(), [&](const rpfx::Renderer* renderer) {
        return (phase_of(*renderer) & phases) != 0 &&
               (std::cmp_equal(renderer->order(), sort) || std::cmp_equal(renderer->strips(), sort));
    });
}

}  // namespace rparticle::runtime
