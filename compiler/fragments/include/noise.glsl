// A noise's table: 32 cells a side, each a vector in three 10-bit numbers. It tiles, and holds eight swirls a side.
#include "shared.glsl"

vec3 noise_cell(uint at) {
    uint word = shared_words[at];
    return vec3(ivec3(word & 1023u, word >> 10 & 1023u, word >> 20));
}

vec3 noise_row(uint row, uvec2 columns, float blend) {
    return mix(noise_cell(row + columns.x), noise_cell(row + columns.y), blend);
}

// A swirling vector whose root mean square is 1, at a place that is measured in swirls.
vec3 noise_at(uint noise, vec3 place) {
    vec3 cells = fract(place * 0.125) * 32.0, corner = floor(cells), blend = cells - corner;
    uvec3 low = uvec3(ivec3(corner)) & 31u, high = low + 1u & 31u;
    uvec2 x = uvec2(low.x, high.x), y = uvec2(low.y, high.y) << 5, z = noise + (uvec2(low.z, high.z) << 10);
    vec3 near = mix(noise_row(z.x + y.x, x, blend.x), noise_row(z.x + y.y, x, blend.x), blend.y);
    vec3 far = mix(noise_row(z.y + y.x, x, blend.x), noise_row(z.y + y.y, x, blend.x), blend.y);
    return (mix(near, far, blend.z) - 512.0) * (1.0 / 200.0);
}
