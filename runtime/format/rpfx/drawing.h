// What draws are bound to besides their system's buffers. view.glsl and order.glsl say the same in GLSL.
#pragma once

#include "rpfx/binding.h"

namespace rpfx {

inline constexpr uint32_t texture_set = 1;
inline constexpr uint32_t view_set = 2;
inline constexpr uint32_t order_set = 3;

enum class ViewBinding : uint8_t { Constants, SceneDepth, SceneColor, ShadowMap };
inline constexpr uint32_t view_binding_count = 4;

constexpr uint32_t bit(ViewBinding binding) {
    return 1U << static_cast<uint32_t>(binding);
}

inline constexpr uint32_t max_view_lights = 32;

/// Places are measured from the eye, which keeps their precision far from the world's origin.
struct ViewConstants {
    using Three = std::array<float, 3>;
    using Four = std::array<float, 4>;

    /// Column-major.
    std::array<float, 16> clip_from_eye;
    std::array<float, 16> shadow_from_eye;
    Three eye;
    /// 1, or 0 for an orthographic view.
    float perspective;
    Three right;
    /// The metres that an effect's pixel is wide, a metre from the eye.
    float pixel;
    Three up;
    /// A bit for each binding that the host has given.
    uint32_t given;
    /// A depth of d in the buffer is (x + y d) / (z + w d) metres ahead.
    Four depth_terms;
    Four viewport;
    Three sun_direction;
    /// The metres that the shadow map is wide.
    float shadow_span;
    Three sun_color;
    uint32_t light_count;
    Three sky_color;
    float fog_start;
    Three ground_color;
    float fog_density;
    Three fog_color;
    /// The most that a terrain or a water is drawn with along a side.
    uint32_t land_cells;
    /// For each, its place and range, then its colour.
    std::array<Four, size_t{2} * max_view_lights> lights;
};

/// The push constants of a draw: where its two lists are in the order buffer.
struct DrawConstants {
    uint32_t order_at;
    uint32_t strips_at;
};

/// A sort's list has a header, which starts with these two, and then rows with a word for each entry.
inline constexpr uint32_t order_count = 0;
inline constexpr uint32_t order_row_words = 1;
inline constexpr uint32_t order_header_words = 272;

/// An item is a lane of the page table: its group times page_lanes, plus the lane. The last four rows are for strips.
/// They hold the first and last entry of each entry's strip, the way along all strips so far, and each item's entry.
enum class OrderRow : uint8_t { Items, Keys, First, Last, Way, Entries };
inline constexpr float way_units_per_metre = 4096;

/// How many particles of a list one instance of a draw takes.
constexpr uint32_t draw_batch(uint32_t vertices_per_particle) {
    return vertices_per_particle <= 96 ? page_lanes : 1;
}

/// Of a terrain or a water, which has one more ring of squares round its cells.
constexpr uint64_t land_vertices(uint64_t cells) {
    return 6 * (cells + 2) * (cells + 2);
}

}  // namespace rpfx
