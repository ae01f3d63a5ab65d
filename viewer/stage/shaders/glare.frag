#version 450
#extension GL_GOOGLE_include_directive : require
// Averages the glare of four of the picture's pixels.
#include "screen.glsl"

layout(push_constant) uniform Constants {
    vec2 picture_size;
    float exposure;
};

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 pixel = 2.0 * gl_FragCoord.xy + 0.5 * corner(i);
        sum += glare(finite(exposure * textureLod(source, pixel / picture_size, 0.0).rgb));
    }
    result = vec4(sum / 4.0, 1.0);
}
