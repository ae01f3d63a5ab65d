#version 450
#extension GL_GOOGLE_include_directive : require
// A background or a landscape, and a grid at y = 0. `source` is the shadow map.
#include "screen.glsl"

struct Light {
    vec3 position;
    float range;
    vec3 color;
};

layout(set = 1, binding = 0) uniform Uniforms {
    mat4 sight_from_clip;
    mat4 shadow_from_world;
    vec3 eye;
    bool orthographic;
    vec3 background;
    float grid_spacing;
    vec3 checker;
    float checker_pixels;
    vec3 zenith;
    bool has_landscape;
    vec3 horizon;
    bool has_shadows;
    vec3 ground;
    float view_height;
    vec3 ground_albedo;
    uint light_count;
    vec3 shade;
    float fog_start;
    vec3 fog_color;
    float fog_density;
    Light lights[32];
};

layout(push_constant) uniform Constants {
    float pixel_size;
    // In the whole of a picture that this is a part of.
    float left_edge;
};

// The sky is seen through a layer of fog this many metres deep.
const float FOG_DEPTH = 20.0;

// Mesa 22's lavapipe compiles a shader anew for every draw, and leaks it, if a branch hangs on uniforms alone.
uint as_varying(uint value) {
    return gl_FragCoord.x < 0.0 ? 0u : value;
}

bool holds(bool condition) {
    return as_varying(uint(condition)) != 0u;
}

// Lines a pixel wide, which fade out before they crowd.
float lines(vec2 place, vec2 footprint) {
    vec2 pixels = abs(fract(place - 0.5) - 0.5) / footprint;
    vec2 cover = clamp((0.5 - pixels) * pixel_size + 0.5, 0.0, 1.0) * (1.0 - smoothstep(0.0, 0.2, footprint));
    return max(cover.x, cover.y);
}

float grid(vec2 place) {
    place /= grid_spacing;
    vec2 across = dFdx(place), down = dFdy(place);
    vec2 footprint = max(pixel_size * sqrt(across * across + down * down), 1e-9);
    return max(0.65 * lines(place, footprint), lines(place / 10.0, footprint / 10.0));
}

float sunlit(vec3 place) {
    vec3 clip = (shadow_from_world * vec4(place, 1.0)).xyz;
    vec2 size = vec2(textureSize(source, 0)), texel = (clip.xy * 0.5 + 0.5) * size - 0.5, part = fract(texel);
    vec4 lit = step(min(clip.z, 1.0), textureGather(source, (floor(texel) + 1.0) / size));
    float share = mix(mix(lit.w, lit.z, part.x), mix(lit.x, lit.y, part.x), part.y);
    return mix(share, 1.0, smoothstep(0.9, 1.0, max(abs(clip.x), abs(clip.y))));
}

vec3 lamplight(vec3 place) {
    vec3 sum = vec3(0.0);
    for (uint i = 0; i < as_varying(light_count); ++i) {
        vec3 to_light = lights[i].position - place;
        float square = max(dot(to_light, to_light), 1e-12);
        float along = square / max(lights[i].range * lights[i].range, 1e-12);
        float window = clamp(1.0 - along * along, 0.0, 1.0);
        sum += lights[i].color * (max(to_light.y, 0.0) * inversesqrt(square) * window * window / max(square, 0.04));
    }
    return sum;
}

vec3 landscape(float elevation) {
    return elevation > 0.0 ? mix(zenith, horizon, exp(-5.0 * elevation)) : mix(ground, horizon, exp(28.0 * elevation));
}

void main() {
    vec3 sight = sight_from_clip[2].xyz, offset = (sight_from_clip * vec4(uv * 2.0 - 1.0, 0.0, 1.0)).xyz;
    vec3 origin = holds(orthographic) ? eye + offset : eye, ray = normalize(holds(orthographic) ? sight : sight + offset);
    float reach = -origin.y / (abs(ray.y) > 1e-6 ? ray.y : 1e-6), elevation = ray.y;
    vec3 place = vec3(origin.x, 0.0, origin.z) + vec3(ray.x, 0.0, ray.z) * reach;
    vec2 squares = place.xz;
    // The grid fades out a few views away from the target.
    float away = length(place.xz - eye.xz - sight.xz) / (3.0 * view_height), grid_share = 1.0 / (1.0 + away * away);
    bool hits = reach > 0.0 && abs(ray.y) > 1e-6;
    if (holds(orthographic)) {
        hits = abs(ray.y) > 1e-3;
        elevation = hits ? sign(ray.y) : origin.y / view_height;
        if (!hits) {
            // The ground is seen edge on, so the grid stands up to face the camera.
            squares = vec2(dot(origin, normalize(sight_from_clip[0].xyz)), origin.y);
            grid_share = 1.0;
        }
    } else if (!hits) {
        grid_share = 0.0;
    }

    ivec2 cell = ivec2((gl_FragCoord.xy + vec2(left_edge, 0.0)) / checker_pixels);
    vec3 color = holds(has_landscape) ? landscape(elevation) : ((cell.x ^ cell.y) & 1) != 0 ? checker : background;
    float line = holds(grid_spacing > 0.0) ? grid(squares) * grid_share : 0.0;
    // Lines are lighter than a dark ground, and darker than a light one.
    bool is_dark = brightest(holds(has_landscape) ? ground : background) < 0.12;
    color = mix(color, is_dark ? 2.2 * color + 0.015 : 0.55 * color, line);
    if (holds(has_landscape)) {
        bool on_ground = hits && ray.y < 0.0;
        if (on_ground && holds(has_shadows)) color *= mix(shade, vec3(1.0), sunlit(place));
        if (on_ground) color += ground_albedo * lamplight(place) * (1.0 + 0.5 * line);
        float through = on_ground ? reach : FOG_DEPTH / max(abs(elevation), 1e-6);
        color = mix(fog_color, color, exp(-fog_density * max(through - fog_start, 0.0)));
    }
    result = vec4(color, 0.0);
}
