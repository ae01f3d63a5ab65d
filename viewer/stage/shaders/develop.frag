#version 450
#extension GL_GOOGLE_include_directive : require
// From linear light to the finished sRGB picture.
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D bloom;

const float BLOOM_LEVELS = 7.0, BLOOM_SHARE = 0.2;

// Saturates like film: each channel leaks a little into the others, so that very bright colours turn white.
vec3 tone_map(vec3 light) {
    return 1.0 - exp(-1.3 * mix(light, vec3(dot(light, vec3(1.0 / 3.0))), 0.03));
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

void main() {
    if (screen.plain != 0.0) {
        result = vec4(to_srgb(clamp(finite(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb), 0.0, 1.0)), 1.0);
        return;
    }
    vec3 light = mix(finite(texture(source, uv).rgb), texture(bloom, uv).rgb / BLOOM_LEVELS, BLOOM_SHARE);
    // An ordered dither keeps the dark sky from banding.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    float dither = (float(2 * (cell.x ^ cell.y) + cell.y) - 1.5) / (4.0 * 255.0);
    result = vec4(to_srgb(tone_map(max(light, 0.0))) + dither, 1.0);
}
