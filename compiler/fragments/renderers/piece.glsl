/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "The box, sphere or capsule that a rigid piece is; any other particle is a box. A texture covers each of six sides.",
  "vertices": [36, [1, "detail", "detail"], [1, "detail", "detail"]],
  "defaults": { "blend": "opaque", "pattern": "solid" },
  "solid": true,
  "properties": {
    "bevel": { "type": "float", "default": 0.1, "min": 0, "max": 1, "help": "Rounds a box's edges, by this share of half its least width." },
    "detail": {
      "type": "integer", "fixed": true, "default": 2, "min": 0, "max": 16, "help": "Facets to each eighth of a turn. With 0, everything is a plain box."
    }
  },
  "attributes": { "piece_shape": { "type": "uint" } }
}
*/
#include "quad.glsl"
#include "rig.glsl"

// Each side is a grid whose middle cell is flat, and whose other cells go halfway round the edges.
void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    int cells = 2 * self.detail + 1;
    uint side = index / uint(6 * cells * cells);
    vec2 place = (grid_uv(index - side * uint(6 * cells * cells), cells, cells) - 0.5) * vec2(cells, -cells);
    vec2 bent = sign(place) * tan(round(abs(place) - 0.5) * (radians(45.0) / float(max(self.detail, 1))));
    vec3 front = vec3(equal(uvec3(side >> 1), uvec3(0u, 1u, 2u))) * ((side & 1u) == 0u ? 1.0 : -1.0);
    vec3 up = front.y == 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, -front.y);
    mat3 frame = mat3(cross(up, front), up, front);
    vec3 half_size = 0.5 * look.size, normal = normalize(frame * vec3(bent, 1.0));
    float radius = self.detail == 0 ? 0.0 : min(half_size.x, min(half_size.y, half_size.z)) * (p.piece_shape == SHAPE_BOX ? self.bevel : 1.0);
    vec3 local = frame * vec3(sign(place), 1.0) * (half_size - radius) + normal * radius;
    vec3 on_box = (frame * vec3(sign(place), 1.0) * (half_size - radius) + frame * vec3(bent, 1.0) * radius) / max(look.size, 1e-12);
    v.local = local / max(look.size, 1e-12);
    v.position = p.position + look.axes * local;
    v.normal = look.axes * normal;
    v.uv = quad_uv((on_box * frame).xy);
    v.color = look.color;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = 0.5 * length(look.size);
}
