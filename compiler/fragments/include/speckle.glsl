#include "random.glsl"

// Value noise, whose features are a unit apart. It is smooth, and runs from 0 to 1.
float speckle(vec2 place) {
    vec2 corner = floor(place), t = smoothstep(0.0, 1.0, place - corner);
    uvec2 low = uvec2(ivec2(corner));
    uint near = scramble(low.y), far = scramble(low.y + 1u), left = low.x * 0x9e3779b9u, right = left + 0x9e3779b9u;
    return mix(mix(draw(near, left), draw(near, right), t.x), mix(draw(far, left), draw(far, right), t.x), t.y);
}
