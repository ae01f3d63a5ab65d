// What the game supplies, as kernels find it. The fragments game_shapes, game_depth and game_mesh read these.
//
// Each input has one of the asset's shared words, which is 0 there. A pool appends its inputs to a copy of those words,
// and writes their addresses to them. So whatever binds the asset's words as they are has been given nothing.
#pragma once

#include "rpfx/binding.h"

namespace rpfx {

inline constexpr uint32_t max_inputs = 1024;
inline constexpr uint32_t max_game_shapes = 128;
/// How many lists a shape's poses are remembered for. A step can span as many frames.
inline constexpr uint32_t shape_history = 16;
inline constexpr uint32_t max_game_vertices = 3'000'000;
inline constexpr uint32_t max_game_triangles = 1'000'000;

/// Where in the set of textures a kernel finds the depth buffer. On the CPU it reads as zero.
inline constexpr uint32_t depth_image_binding = 7;

/// A ShapeClock for each instance follows it.
struct ShapeListHeader {
    uint32_t count;
    uint32_t stride;
    uint32_t shapes_at;
};

/// How many lists ago an instance's step begins and ends.
struct ShapeClock {
    float start;
    float end;
};

/// Its poses follow it, the latest first, measured from its centre.
struct ShapeHeader {
    /// A sphere that holds it in all of them.
    std::array<float, 3> centre;
    float reach;
    /// The half extents of a box, which the radius is added to.
    std::array<float, 3> core;
    float radius;
    uint32_t layers;
    /// The same from list to list; 0 for a shape without an id.
    uint32_t tag;
    uint32_t is_plane;
};

inline constexpr uint32_t most_shape_words =
    max_game_shapes * (words_of<ShapeHeader> + (shape_history + 1) * words_of<Pose>);

/// The screen's x and y are in pixels, and its z is what the depth buffer holds. Matrices are column-major.
struct DepthCamera {
    std::array<float, 3> eye;
    float near_depth;
    float far_depth;
    /// The viewport's left, top, right and bottom.
    std::array<float, 4> corners;
    std::array<float, 16> screen_from_eye;
    std::array<float, 16> eye_from_screen;
};

/// One for each instance.
struct MeshHeader {
    /// 0 until the game gives a mesh.
    uint32_t triangles;
    /// Addresses: the triangles' running shares of the area, their indices, and three numbers for each vertex.
    uint32_t shares_at;
    uint32_t corners_at;
    uint32_t positions_at;
    uint32_t earlier_at;
    /// 0 without them.
    uint32_t normals_at;
    /// The share of the way from the earlier positions that is left after this step, and the share in a second.
    float left;
    float pace;
};

/// The room that one instance's mesh takes.
constexpr uint64_t mesh_words(uint64_t vertices, uint64_t triangles) {
    return words_of<MeshHeader> + 4 * triangles + 1 + 9 * vertices;
}

}  // namespace rpfx
