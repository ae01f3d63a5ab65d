#version 450
#extension GL_GOOGLE_include_directive : require
// Halves an image with weights of 1 3 3 1, under which a moving spark's glow moves evenly.
#include "screen.glsl"

void main() {
    result = vec4(blurred(2.0, 0.75), 1.0);
}
