/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "A model, or a shape that is a metre wide and round its Y axis, multiplied by the particle's size. Its rotation and spin are about that axis.",
  "vertices": [6, "segments", "rings"],
  "solid": true,
  "defaults": { "pattern": "solid" },
  "properties": {
    "file": { "type": "model", "default": "", "help": "The model, with its normals, texture coordinates and vertex colours." },
    "shape": {
      "type": "choice", "choices": ["sphere", "ring", "arc", "cylinder", "cone"], "default": "sphere",
      "help": "Without a file. A cylinder and a cone are open. A texture's X runs round it, and its top is at the shape's top or outer edge."
    },
    "inner_radius": { "type": "float", "default": 0.5, "min": 0, "max": 1, "help": "Of a ring or an arc, as a share of the outer." },
    "angle": {
      "type": "float", "unit": "degrees", "default": 120, "min": 0, "max": 360, "help": "How much of a ring an arc is. Its middle is at +Z."
    },
    "top_radius": { "type": "float", "default": 1, "min": 0, "help": "Of a cylinder, as a share of that at its bottom." },
    "segments": { "type": "integer", "fixed": true, "default": 32, "min": 1, "max": 512, "help": "Pieces round a shape." },
    "rings": { "type": "integer", "fixed": true, "default": 16, "min": 1, "max": 512, "help": "Pieces from its top to its bottom." },
    "facing": {
      "type": "choice", "choices": ["orientation", "velocity", "surface", "camera"], "default": "orientation",
      "help": "It turns and tumbles with the particle, or its Y axis points along the velocity, off the surface that was hit, or at the camera."
    },
    "pivot": { "type": "vector", "default": [0, 0, 0], "help": "The point of the model or shape that is at the particle." },
    "vertex_colors": { "type": "bool", "default": true, "help": "Whether a model's own colours and alpha multiply the particle's." }
  }
}
*/
#include "direction.glsl"
#include "model.glsl"
#include "quad.glsl"

Vertex shape_vertex(Self self, uint index) {
    vec2 uv = grid_uv(index, self.segments, self.rings);
    // Both ends of a whole turn must meet exactly.
    float turn = self.shape == shape_arc ? (uv.x - 0.5) * radians(self.angle) : (fract(uv.x) - 0.5) * radians(360.0);
    vec3 outward = vec3(sin(turn), 0.0, cos(turn)), up = vec3(0.0, 1.0, 0.0);
    float top = self.shape == shape_cone ? 0.0 : self.top_radius;
    vec3 place = outward * (0.5 * mix(top, 1.0, uv.y)) + up * (0.5 - uv.y), normal = outward + up * (0.5 - 0.5 * top);
    if (self.shape == shape_sphere) {
        normal = outward * sin(min(uv.y, 1.0 - uv.y) * radians(180.0)) + up * cos(uv.y * radians(180.0));
        place = 0.5 * normal;
    }
    if (self.shape == shape_ring || self.shape == shape_arc) {
        place = outward * vec3(-1.0, 0.0, 1.0) * (0.5 * mix(1.0, self.inner_radius, uv.y));
        normal = up;
    }
    return Vertex(place, place, normal, uv, vec4(1.0), 1.0);
}

Vertex own_vertex(Self self, uint index) {
    return file_given ? model_vertex(self.file, index) : shape_vertex(self, index);
}

void locate(Self self, inout Particle p, uint index) {
    vec2 uv = own_vertex(self, index).uv;
    p.along = clamp(self.shape == shape_arc && !file_given ? uv.x : uv.y, 0.0, 1.0);
}

mat3 axes_of(Self self, Particle p, Look look, View view) {
    if (self.facing == facing_orientation) return look.axes;
    if (self.facing == facing_camera) return mat3(view.right, -view.forward, -view.up);
    return turn_up_to(direction_or(self.facing == facing_velocity ? p.velocity : p.surface, look.axes[1]));
}

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    float c = cos(look.rotation), s = sin(look.rotation);
    mat3 axes = axes_of(self, p, look, view) * mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
    v = own_vertex(self, index);
    v.position = p.position + axes * ((v.local - self.pivot) * look.size);
    v.normal = axes * direction_or(v.normal * look.size.yzx * look.size.zxy, v.normal);
    v.color = self.vertex_colors ? v.color * look.color : look.color;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    vec3 corner = file_given ? model_extent(self.file) : vec3(0.5 * max(self.top_radius, 1.0));
    extent = length((corner + abs(self.pivot)) * look.size);
}
