#version 450
#extension GL_GOOGLE_include_directive : require
// From linear light to the finished sRGB picture.
#include "screen.glsl"

layout(set = 1, binding = 0) uniform sampler2D glow;

layout(push_constant) uniform Constants {
    vec3 flat_background;
    float exposure;
    float bloom_share;
    float plain;
    float transparent;
};

const float KNEE = 0.5;
// How far above the knee the hue is half way to that of film, and the colour half way to white.
const float HALF_SHIFTED = 2.5, HALF_WHITE = 22.0;

// Straight up to the knee, and then ever closer to 1.
vec3 shoulder(vec3 light) {
    vec3 over = max(light - KNEE, 0.0) / (1.0 - KNEE);
    return min(light, KNEE) + (1.0 - KNEE) * over * inversesqrt(1.0 + over * over);
}

// Film saturates channel by channel, which turns fire yellow at once. Here it stays orange until it is much brighter.
vec3 tone_map(vec3 light) {
    vec3 film = shoulder(light);
    float peak = max(brightest(light), 1e-9), top = brightest(film), over = max(peak - KNEE, 0.0);
    vec3 color = mix(light * (top / peak), film, over / (over + HALF_SHIFTED));
    return mix(color, vec3(top), over * over / (over * over + HALF_WHITE * HALF_WHITE));
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

// An ordered dither of less than half a level, which keeps a dark sky from banding.
float dither() {
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    return (float(2 * (cell.x ^ cell.y) + cell.y) - 1.5) / (4.0 * 255.0);
}

void main() {
    vec4 scene = plain != 0.0 ? texelFetch(source, ivec2(gl_FragCoord.xy), 0) : textureLod(source, uv, 0.0);
    vec3 light = finite(exposure * scene.rgb);
    float coverage = clamp(scene.a, 0.0, 1.0), noise = 0.0;
    if (plain == 0.0) {
        vec2 glow_uv = 0.5 * gl_FragCoord.xy / vec2(textureSize(glow, 0));
        if (bloom_share > 0.0) light += bloom_share * (textureLod(glow, glow_uv, 0.0).rgb - glare(light));
        // A flat background gets back what tone mapping takes from it.
        vec3 background = exposure * flat_background;
        light = tone_map(light) + (1.0 - coverage) * (min(background, 1.0) - tone_map(background));
        noise = dither();
    }
    light = clamp(light, 0.0, 1.0);
    // Added light covers nothing, but straight alpha can only show it by covering.
    float alpha = transparent != 0.0 ? max(coverage, brightest(light)) : 1.0;
    result = vec4(to_srgb(light / max(alpha, 1e-9)), alpha) + noise;
}
