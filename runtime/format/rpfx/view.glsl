// The camera, and what the host tells of its scene. drawing.h explains the members.

const uint GIVEN_DEPTH = 2u, GIVEN_COLOR = 4u, GIVEN_SHADOW = 8u;

layout(std140, set = 2, binding = 0) uniform ViewConstants {
    mat4 clip_from_eye;
    mat4 shadow_from_eye;
    vec3 eye;
    float perspective;
    vec3 right;
    float pixel;
    vec3 up;
    uint given;
    vec4 depth_terms;
    vec4 viewport;
    vec3 sun_direction;
    float shadow_span;
    vec3 sun_color;
    uint light_count;
    vec3 sky_color;
    float fog_start;
    vec3 ground_color;
    float fog_density;
    vec3 fog_color;
    uint land_cells;
    vec4 lights[64];
} host_view;

layout(set = 2, binding = 1) uniform sampler2D host_depth;
layout(set = 2, binding = 2) uniform sampler2D host_color;
layout(set = 2, binding = 3) uniform sampler2D host_shadow;
