#version 450
#extension GL_GOOGLE_include_directive : require
// Blends a level of the bloom over the next finer one.
#include "screen.glsl"

layout(push_constant) uniform Constants {
    float share;
};

void main() {
    result = vec4(0.5 * (blurred(0.5, 0.4) + blurred(0.5, 0.9)), share);
}
