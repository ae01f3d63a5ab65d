// A curve's table: its number of stretches, whether it is closed, their shares of its length, then a point and a
// tangent for each end.
#include "direction.glsl"
#include "shared.glsl"

bool curve_is_closed(uint curve) {
    return shared_words[curve + 1u] != 0u;
}

// The point at a share of its length.
vec3 curve_point(uint curve, float share, out vec3 tangent) {
    uint count = shared_words[curve];
    float within;
    uint at = curve + 3u + count + 6u * find_part(curve + 2u, count, share, within);
    tangent = direction_or(mix(shared_vec3(at + 3u), shared_vec3(at + 9u), within), vec3(1.0, 0.0, 0.0));
    return mix(shared_vec3(at), shared_vec3(at + 6u), within);
}
