// A terrain's table: a square height map, then a word of sRGB for each of its vertices. Places run from 0 to 1.
#include "height_map.glsl"

// In the terrain's frame.
vec3 ground_point(uint map, vec3 size, vec2 place) {
    vec2 slope;
    return vec3(place.x - 0.5, height_at(map, place * height_map_cells(map), slope), place.y - 0.5) * size;
}

// It is smooth across the triangles.
vec3 ground_normal(uint map, vec3 size, vec2 place) {
    vec2 cell = 1.0 / height_map_cells(map), low = max(place - cell, 0.0), high = min(place + cell, 1.0);
    vec3 east = ground_point(map, size, vec2(high.x, place.y)) - ground_point(map, size, vec2(low.x, place.y));
    vec3 south = ground_point(map, size, vec2(place.x, high.y)) - ground_point(map, size, vec2(place.x, low.y));
    return normalize(cross(south, east) + vec3(0.0, 1e-20, 0.0));
}

vec3 ground_levels(uint at) {
    uint word = shared_words[at];
    return vec3(ivec3(word & 255u, word >> 8 & 255u, word >> 16 & 255u));
}

// Linear.
vec3 ground_color(uint map, vec2 place) {
    vec2 cells = height_map_cells(map), at = clamp(place, 0.0, 1.0) * cells, cell = min(floor(at), cells - 1.0), within = at - cell;
    uint side = shared_words[map], first = map + 3u + (side * side + 1u >> 1) + uint(int(cell.y)) * side + uint(int(cell.x));
    vec3 levels = mix(mix(ground_levels(first), ground_levels(first + 1u), within.x),
                      mix(ground_levels(first + side), ground_levels(first + side + 1u), within.x), within.y);
    return pow((levels * (1.0 / 255.0) + 0.055) * (1.0 / 1.055), vec3(2.4));
}

// The nth vertex of a grid of squares with one more ring round it, where `outside` is not zero. Its triangles face up,
// and are cut as a height map's are.
vec2 land_vertex(uint n, int cells, out vec2 outside) {
    uint square = n / 6u, corner = n % 6u, side = uint(cells + 2);
    vec2 at = vec2(square % side + (0x2cu >> corner & 1u), square / side + (0x32u >> corner & 1u)) - 1.0;
    vec2 inside = clamp(at, 0.0, float(cells));
    outside = at - inside;
    return inside / float(cells);
}
