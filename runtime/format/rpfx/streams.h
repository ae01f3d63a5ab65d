// How the render shaders for other engines find their data. All of a system's buffers but the shared one are runs of
// one stream of words, so a host binds two streams whatever the effect reads.
#pragma once

#include "rpfx/drawing.h"

namespace rpfx {

/// The same as rp_slot.
enum class Slot : uint8_t {
    ViewConstants,
    DrawConstants,
    FrameWords,
    AssetWords,
    SceneDepth,
    SceneColor,
    ShadowMap,
    Textures
};

/// Where each run starts among the frame's words. It begins as DrawConstants does.
struct StreamConstants {
    uint32_t order_at;
    uint32_t strips_at;
    uint32_t groups_at;
    uint32_t instances_at;
    uint32_t table_at;
    uint32_t particles_at;
    uint32_t spare_0;
    uint32_t spare_1;
};

/// When a stream is a texture. Every device takes one that is this wide.
inline constexpr uint32_t words_per_row = 2048;

/// Of the 16 that every device has, the vertex's and the instance's index may take one each.
inline constexpr uint32_t max_stream_attributes = 14;

/// How many vertex attributes of four words hold a particle's words, and then its instance. It is 0 if they are too
/// many, or if the renderer reads other particles too.
constexpr uint32_t stream_attributes(uint32_t particle_words, bool reads_others) {
    const uint32_t count = particle_words / 4 + 1;
    return reads_others || count > max_stream_attributes ? 0 : count;
}

}  // namespace rpfx
