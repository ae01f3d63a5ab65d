/* rparticle fragment 1
{
  "kind": "renderer",
  "internal": true,
  "land": "water",
  "help": "Water over a terrain, whose waves slow, bunch up, turn and break as it gets shallow. A buoyancy field floats particles on it, and a spray emitter emits from its breakers. It also has what every renderer has. While it is opaque it shows the terrain, refracted; with the alpha blend it shows all that is in it, unbent.",
  "uses": ["placed", "on_terrain", "landed"],
  "vertices": [6, ["cells", 2], ["cells", 2]],
  "properties": {
    "level": { "type": "float", "unit": "m", "default": 1, "min": -1e6, "max": 1e6, "baked": true, "help": "Of still water, over the terrain's lowest." },
    "wave_height": { "type": "float", "unit": "m", "default": 0.2, "min": 0, "help": "From trough to crest, in deep water." },
    "period": { "type": "float", "unit": "s", "default": 1.6, "min": 0.1, "max": 100, "baked": true, "help": "From one wave to the next. In deep water they are 1.56 m times its square apart." },
    "source": { "type": "choice", "choices": ["edge", "point"], "default": "edge", "baked": true, "help": "Whether they come in from the open sea, or spread from the origin." },
    "heading": {
      "type": "float", "unit": "degrees", "default": 0, "baked": true,
      "help": "Of those from the edge. At 0 they travel toward -Z, and at 90 toward -X."
    },
    "origin": { "type": "vector", "unit": "m", "default": [0, 0, 0], "min": -1e6, "max": 1e6, "baked": true, "help": "In the terrain's frame. Its Y does not matter." },
    "sharpness": { "type": "float", "default": 1.5, "min": 0, "help": "Of the crests: 0 for sine waves, and 1 for true trochoids. They never loop over." },
    "variety": { "type": "float", "default": 0.7, "min": 0, "max": 1, "help": "How much crests bend, and differ in height." },
    "ripples": { "type": "float", "default": 1, "min": 0, "help": "The slope of small ripples, which show only in its shading." },
    "foam": { "type": "float", "default": 1, "min": 0, "help": "How much there is, behind breakers and along the shore." },
    "deep_color": { "type": "color", "default": "#0b4a63", "min": 0, "help": "Where the bed cannot be seen." },
    "tint": { "type": "color", "default": "#7fd9d0", "min": 0, "help": "What is left of white after a way as long as the clarity." },
    "clarity": { "type": "float", "unit": "m", "default": 1.5, "min": 0.001, "help": "About how far one can see in it." },
    "sky": { "type": "cube", "default": "", "help": "A cube map for it to mirror. Without one, it mirrors the host's sky and fog colours." },
    "sky_name": { "type": "name", "default": "", "help": "With a name, the game can put a cube map of its own in its place." },
    "margin": { "type": "float", "unit": "m", "default": 0, "min": 0, "max": 1e6, "help": "How far it goes on past the terrain, as open sea." },
    "cells": { "type": "integer", "fixed": true, "default": 192, "min": 4, "max": 512, "help": "Squares along each side, of two triangles each." }
  },
  "defaults": { "layer": -1 }
}
*/
#include "scene.glsl"
#include "water_looks.glsl"
#include "wave_map.glsl"

// The ring round it lies out in the margin, or hangs down to the bed.
void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    Frame frame = drawn_frame(self);
    vec2 outside, place = land_vertex(index, cells_drawn(self, view), outside), point = (place - 0.5) * self.size.xz + outside * self.margin;
    Wave wave = wave_at(SEA_OF(self), point, time_drawn());
    vec2 inward = min(min(place, 1.0 - place) * 20.0, 1.0);
    vec3 offset = wave_offset(wave) * vec3(inward.x, self.margin > 0.0 ? inward.x * inward.y : 1.0, inward.y);
    v.local = vec3(point.x, self.level, point.y) + offset;
    // Under the land, it keeps out of sight.
    bool hangs = self.margin <= 0.0 && outside != vec2(0.0);
    if (hangs) v.local.y = min(self.level - wave.depth, v.local.y);
    if (self.margin <= 0.0) v.local.xz *= 0.9995;
    v.position = point_from(frame, v.local);
    v.normal = frame.axes[1];
    v.uv = point / self.size.xz + 0.5;
}

// What is seen through the surface, and how much of that is the bed.
vec4 under_surface(Self self, vec3 point, vec3 sight, vec3 normal, float depth, vec3 sun, vec3 light) {
    vec3 ray = refract(sight, normal, 1.0 / 1.33);
    vec2 reach = ray.xz / max(-ray.y, 0.3), place = (point.xz + reach * depth) / self.size.xz + 0.5;
    // The bed is not level, so the way to it is measured again where that ended.
    depth = mix(depth, max(point.y - ground_point(self.terrain_map, self.size, clamp(place, 0.0, 1.0)).y, 0.0), 0.6);
    place = (point.xz + reach * depth) / self.size.xz + 0.5;
    vec2 beyond = max(abs(place - 0.5) - 0.45, 0.0) * self.size.xz;
    float way = (depth * (1.0 + 1.0 / max(-ray.y, 0.3)) + (self.margin > 0.0 ? 2.0 * length(beyond) : 0.0)) / self.clarity;
    float seen = exp(-0.5 * way), glimmer = caustics(place * self.size.xz / ripple_length(self.period), time_drawn() / self.period);
    vec3 bed = ground_color(self.terrain_map, place) * (light + sun * glimmer * min(self.ripples, 1.0) * min(way, 1.0));
    return vec4(mix(self.deep_color.rgb * light, bed * pow(max(self.tint.rgb, 1e-4), vec3(way)), seen), seen);
}

vec3 mirrored_sky(Self self, vec3 way) {
    if (sky_given) return sky_sample(way, 0.0).rgb;
    return mix(host_view.fog_color.rgb, 1.4 * host_view.sky_color, sqrt(clamp(way.y, 0.0, 1.0)));
}

// It works in the terrain's frame, and lights itself.
void warp(Self self, Particle p, inout Pixel pixel) {
    Frame frame = drawn_frame(self);
    vec2 rest = (pixel.uv - 0.5) * self.size.xz;
    float seconds = time_drawn(), blur = length(fwidth(rest)), small = ripple_length(self.period);
    Wave wave = wave_at(SEA_OF(self), rest, seconds);
    vec3 point = vec3(rest.x, self.level, rest.y) + wave_offset(wave), sight = -towards_eye(pixel) * frame.axes;
    bool is_open_sea = any(greaterThan(abs(pixel.uv - 0.5), vec2(0.5)));
    float depth = max(point.y - ground_point(self.terrain_map, self.size, clamp(point.xz / self.size.xz + 0.5, 0.0, 1.0)).y, 0.0);
    if (is_open_sea) wave.breaking = 0.0;

    vec2 slope = wave_slope(wave) / (1.0 + pow(blur * wave.number, 2.0));
    slope += ripple_slope(point.xz / small, seconds * inversesqrt(small), blur / small) * (self.ripples * min(0.3 + 4.0 * depth / small, 1.0));
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    // One cannot see the far side of a ripple.
    normal = normalize(normal - sight * max(dot(normal, sight) + 0.04, 0.0));
    vec3 towards_sun = host_view.sun_direction * frame.axes;
    vec3 sun = host_view.sun_color * sunlight_at(pixel.from_eye, pixel.normal);
    vec3 light = host_view.sky_color + sun * max(0.5 * (towards_sun.y + dot(towards_sun, normal)), 0.0);

    vec4 below = under_surface(self, point, sight, normal, depth, sun * max(towards_sun.y, 0.0), light);
    // Light comes through the top of a wave.
    below.rgb += self.tint.rgb * self.deep_color.rgb * light * (1.5 * pow(0.5 + 0.5 * cos(wave.angle), 3.0) * min(6.0 * wave.rise * wave.number, 1.0) * (1.0 - below.a) / (1.0 + blur));
    vec4 color = self.blend == blend_opaque ? vec4(below.rgb, 1.0) : vec4(self.deep_color.rgb * light, 1.0) * (1.0 - below.a);

    vec3 mirrored = reflect(sight, normal);
    mirrored.y = abs(mirrored.y);
    float fresnel = 0.02 + 0.98 * pow(clamp(1.0 + dot(sight, normal), 1e-6, 1.0), 5.0);
    float gloss = 900.0 / (1.0 + 6.0 * blur / small), glint = pow(max(dot(mirrored, towards_sun), 1e-6), gloss) * gloss * 0.12;
    color = mix(color, vec4(mirrored_sky(self, frame.axes * mirrored) + sun * glint, 1.0), 0.85 * fresnel * min(30.0 * depth / small + float(is_open_sea), 1.0));

    float behind = fract(-wave.angle / radians(360.0) + 0.07);
    float surf = wave.breaking * min(behind * 22.0, 1.0) * (0.32 + 0.85 * exp(-4.5 * behind)) * smoothstep(0.0, 0.12, 1.0 - behind + 0.05);
    float edge = is_open_sea ? 0.0 : 0.8 * exp(-depth / max(0.06 * self.wave_height, 0.004));
    float froth = foam_at(point.xz / small, seconds / self.period, blur / small, self.foam * max(surf, edge));
    pixel.tint *= mix(color, vec4(0.85 * light, 1.0), froth);
    pixel.normal = frame.axes * normal;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = reach_of(self, p, self.margin + abs(self.level) + 2.0 * self.wave_height);
}
