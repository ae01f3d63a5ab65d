layout(push_constant) uniform ScreenConstants {
    mat4 ray_from_clip;
    vec3 eye;
    float grid_spacing;
    float plain;
} screen;

layout(set = 0, binding = 0) uniform sampler2D source;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// Many bright particles can add up past what a half float holds.
vec3 finite(vec3 light) {
    return mix(min(light, 4000.0), vec3(4000.0), isnan(light));
}

// Four bilinear taps, `reach` texels out along the diagonals.
vec3 blurred(float reach) {
    vec2 offset = reach / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) sum += finite(texture(source, uv + offset * (vec2(i & 1, i >> 1) * 2.0 - 1.0)).rgb);
    return sum / 4.0;
}
