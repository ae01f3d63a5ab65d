#version 450
#extension GL_GOOGLE_include_directive : require
#include "screen.glsl"

void main() {
    result = vec4(0.5 * (blurred(0.5) + blurred(1.0)), 1.0);
}
