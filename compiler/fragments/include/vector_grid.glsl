// A grid's table: its cells along each axis, its two corners, then a vector for each cell, with x running fastest.
#include "shared.glsl"

vec3 grid_row(uint row, uvec2 columns, float blend) {
    return mix(shared_vec3(row + columns.x), shared_vec3(row + columns.y), blend);
}

// Interpolates between the middles of the cells. Outside the grid it returns false, unless the grid `tiles`.
bool grid_at(uint grid, vec3 place, bool tiles, out vec3 value) {
    uvec3 size = uvec3(shared_words[grid], shared_words[grid + 1u], shared_words[grid + 2u]);
    vec3 lowest = shared_vec3(grid + 3u), share = (place - lowest) / (shared_vec3(grid + 6u) - lowest);
    value = vec3(0.0);
    if (!tiles && clamp(share, 0.0, 1.0) != share) return false;

    vec3 cells = (tiles ? fract(share) : share) * vec3(ivec3(size)) - 0.5;
    vec3 corner = floor(cells), blend = cells - corner;
    ivec3 last = ivec3(size) - 1, low = ivec3(corner), high = low + 1;
    if (tiles) {
        low += ivec3(lessThan(low, ivec3(0))) * ivec3(size);
        high -= ivec3(greaterThan(high, last)) * ivec3(size);
    }
    uvec3 strides = uvec3(3u, 3u * size.x, 3u * size.x * size.y);
    uvec3 a = uvec3(clamp(low, ivec3(0), last)) * strides, b = uvec3(clamp(high, ivec3(0), last)) * strides;
    uvec2 x = uvec2(a.x, b.x), z = grid + 9u + uvec2(a.z, b.z);
    vec3 near = mix(grid_row(z.x + a.y, x, blend.x), grid_row(z.x + b.y, x, blend.x), blend.y);
    vec3 far = mix(grid_row(z.y + a.y, x, blend.x), grid_row(z.y + b.y, x, blend.x), blend.y);
    value = mix(near, far, blend.z);
    return true;
}
