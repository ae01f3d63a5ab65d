#version 450
#extension GL_GOOGLE_include_directive : require
// A night sky, and a grid at y = 0 that fades into it.
#include "screen.glsl"

const vec3 ZENITH = vec3(0.0022, 0.003, 0.0075), HORIZON = vec3(0.012, 0.016, 0.03);
const vec3 GROUND = vec3(0.008, 0.0095, 0.014), LINE = vec3(0.03, 0.036, 0.052);

// Lines a pixel or two wide, which fade out before they crowd.
float grid(vec2 place) {
    vec2 footprint = max(fwidth(place), 1e-9), pixels = abs(fract(place - 0.5) - 0.5) / footprint;
    vec2 cover = clamp(1.4 - pixels, 0.0, 1.0) * (1.0 - smoothstep(0.01, 0.2, footprint));
    return max(cover.x, cover.y);
}

void main() {
    vec3 ray = normalize((screen.ray_from_clip * vec4(uv * 2.0 - 1.0, 1.0, 0.0)).xyz);
    vec3 color = mix(ZENITH, HORIZON, exp(-6.0 * abs(ray.y)));
    float reach = abs(screen.eye.y) / max(abs(ray.y), 1e-6);
    float lines = grid((screen.eye.xz + ray.xz * reach) / screen.grid_spacing);
    if (ray.y * screen.eye.y < 0.0) color = mix(color, mix(GROUND, LINE, lines), smoothstep(0.0, 0.3, abs(ray.y)));
    result = vec4(color, 1.0);
}
