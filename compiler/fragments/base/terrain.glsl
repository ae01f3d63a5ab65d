/* rparticle fragment 1
{
  "kind": "renderer",
  "internal": true,
  "land": "terrain",
  "help": "Ground that can be painted in the editor. A collider and an emitter of type terrain put particles on it. It also has what every renderer has, and a shading that is lit unless you give another.",
  "uses": ["placed", "landed"],
  "vertices": [6, ["cells", 2], ["cells", 2]],
  "properties": {
    "size": {
      "type": "vector", "unit": "m", "default": [20, 4, 20], "min": 0.001, "max": 1e6, "baked": true,
      "help": "Its width, the greatest height that it can have, and its depth. It is centred, and its lowest is at y = 0."
    },
    "form": {
      "type": "choice", "choices": ["hills", "island", "coast", "flat"], "default": "hills", "baked": true,
      "help": "The fractal that it starts as, unless it has heights. A coast has the sea at +Z."
    },
    "variation": { "type": "integer", "default": 0, "baked": true, "help": "The fractal's seed." },
    "hills": { "type": "float", "default": 3, "min": 0.25, "max": 64, "baked": true, "help": "About how many there are across it." },
    "roughness": { "type": "float", "default": 0.42, "min": 0, "max": 1, "baked": true, "help": "How high each size of bump is beside the next larger." },
    "relief": { "type": "float", "default": 1, "min": 0, "max": 4, "baked": true, "help": "Multiplies the hills and the bays." },
    "heights": {
      "type": "height_map", "default": "", "baked": true,
      "help": "An image of 8 or 16 bits, from black for its lowest to white. Its left is -X and its top -Z."
    },
    "colors": { "type": "color_map", "default": "", "baked": true, "help": "An image that covers the ground's own colours as far as it is opaque." },
    "low_color": { "type": "color", "default": "#c9b58a", "min": 0, "baked": true, "help": "The ground's own colour below the low line." },
    "middle_color": { "type": "color", "default": "#66854a", "min": 0, "baked": true, "help": "Between the lines." },
    "high_color": { "type": "color", "default": "#a3a077", "min": 0, "baked": true, "help": "Above the high line." },
    "steep_color": { "type": "color", "default": "#7a7068", "min": 0, "baked": true, "help": "Where it is steep." },
    "low_line": { "type": "float", "default": 0.2, "min": -1, "max": 2, "baked": true, "help": "As a share of its greatest height." },
    "high_line": { "type": "float", "default": 0.7, "min": -1, "max": 2, "baked": true, "help": "Likewise." },
    "steep_angle": { "type": "float", "unit": "degrees", "default": 38, "min": 0, "max": 90, "baked": true, "help": "What counts as steep." },
    "grain": { "type": "float", "default": 1, "min": 0, "max": 4, "help": "How much it is mottled and roughened, more finely than its cells." },
    "cells": { "type": "integer", "fixed": true, "default": 256, "min": 4, "max": 512, "baked": true, "help": "Squares along each side, of two triangles each." },
    "strokes": {
      "type": "list", "baked": true, "max": 65536, "help": "Paint that is not in its images yet. The editor moves it there when it saves.",
      "item": {
        "brush": { "type": "choice", "choices": ["raise", "lower", "smooth", "flatten", "color", "erase"], "default": "raise", "help": "Flatten goes to the height under the first dab, and erase takes colour off." },
        "radius": { "type": "float", "default": 0.1, "min": 0, "max": 1, "help": "As a share of the terrain's width." },
        "strength": { "type": "float", "default": 0.5, "min": 0, "max": 1, "help": "Of each dab." },
        "color": { "type": "color", "default": [1, 1, 1], "min": 0, "help": "For that brush." },
        "dabs": { "type": "name", "default": "", "help": "The X and Z of each, from 0 to 1, with spaces between all." }
      }
    }
  }
}
*/
#include "speckle.glsl"

float vertex_height(Self self, int x, int y) {
    return height_of_pixel(self.terrain_map, uint(y * (self.cells + 1) + x));
}

// The ring round it hangs down, so that it looks like a block of earth.
void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    Frame frame = drawn_frame(self);
    vec2 outside;
    int drawn = cells_drawn(self, view);
    float apart = float(self.cells) / float(drawn);
    ivec2 at = ivec2(land_vertex(index, drawn, outside) * float(self.cells) + 0.5), low = max(at - int(apart), 0), high = min(at + int(apart), self.cells);
    v.uv = vec2(at) / float(self.cells);
    v.local = vec3(v.uv.x - 0.5, vertex_height(self, at.x, at.y), v.uv.y - 0.5) * self.size;
    vec2 rise = vec2(vertex_height(self, high.x, at.y) - vertex_height(self, low.x, at.y), vertex_height(self, at.x, high.y) - vertex_height(self, at.x, low.y));
    vec2 slope = rise * self.size.y * float(self.cells) / (vec2(high - low) * self.size.xz);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    uint square = index / 6u, side = uint(drawn + 2);
    ivec2 ring = ivec2(greaterThan(uvec2(square % side, square / side), uvec2(drawn))) - ivec2(square % side == 0u, square < side);
    if (ring != ivec2(0)) {
        normal = normalize(vec3(ring.x, 0.0, ring.y));
        v.color.rgb *= self.steep_color.rgb * (outside != vec2(0.0) ? 0.25 : 0.5);
        v.uv = vec2(-1.0);
    }
    if (outside != vec2(0.0)) v.local.y = -0.1 * self.size.y;
    v.position = point_from(frame, v.local);
    v.normal = frame.axes * normal;
}

// Grain that is finer than its cells frays the borders of its colours, and roughens it. It fades where it would glitter.
void warp(Self self, Particle p, inout Pixel pixel) {
    vec2 at = pixel.uv * float(self.cells), turned = mat2(1.7, 1.3, -1.3, 1.7) * at;
    float blur = length(fwidth(at));
    if (pixel.uv.x < -0.5) return;
    vec2 coarse = (vec2(speckle(1.1 * at), speckle(1.1 * at.yx + 40.0)) - 0.5) / (1.0 + blur * blur);
    vec2 fine = (vec2(speckle(1.5 * turned), speckle(3.1 * turned.yx)) - 0.5) / (1.0 + 16.0 * blur * blur);
    vec2 lean = (0.5 * coarse + 0.4 * fine) * self.grain;
    pixel.tint.rgb *= ground_color(self.terrain_map, pixel.uv + 2.4 * lean / float(self.cells)) * (1.0 + 0.14 * self.grain * (coarse.x + fine.x + fine.y));
    pixel.normal = normalize(pixel.normal + drawn_frame(self).axes * vec3(lean.y, 0.0, lean.x) * 0.35);
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = reach_of(self, p, 0.0);
}
