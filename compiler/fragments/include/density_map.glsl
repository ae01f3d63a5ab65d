// A density map's table: its width and height, the rows' shares, each row's pixels' shares, then any sRGB colours.
#include "shared.glsl"

// Spreads two uniform numbers over the image by its density. The result runs from 0 to 1, rightwards and downwards.
// The table `has_colors` if the node's "colors" is set.
vec2 density_place(uint map, vec2 uniforms, bool has_colors, out vec3 color) {
    uint width = shared_words[map], height = shared_words[map + 1u], rows = map + 3u + height;
    vec2 within;
    uint y = find_part(map + 2u, height, uniforms.x, within.y);
    uint x = find_part(rows + y * (width + 1u), width, uniforms.y, within.x);
    color = vec3(1.0);
    if (has_colors) {
        vec3 encoded = unpackUnorm4x8(shared_words[rows + height * (width + 1u) + y * width + x]).rgb;
        color = mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
    }
    return (vec2(ivec2(x, y)) + within) / vec2(ivec2(width, height));
}
