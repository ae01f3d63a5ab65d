/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "A rectangle drawn out behind the particle. The top of its texture leads.",
  "vertices": 6,
  "properties": {
    "stretch": {
      "type": "float", "unit": "s", "default": 0.05, "min": 0,
      "help": "It is as long as its size, plus this much of its travel."
    }
  }
}
*/
#include "direction.glsl"
#include "quad.glsl"

void locate(Self self, inout Particle p, uint index) {
    p.along = 0.5 - quad_corner(index).y;
}

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    vec3 travel = p.velocity * self.stretch, sight = direction_or(p.position - view.eye, cross(view.up, view.right));
    // The nudge keeps it steady at rest, and when it flies along the line of sight.
    vec3 side = direction_or(cross(sight, travel + view.up * 1e-5), view.right), ahead = cross(side, sight);
    vec2 corner = quad_corner(index);
    vec2 offset = corner * look.size.xy;
    v.position = p.position + travel * (corner.y - 0.5) + side * offset.x + ahead * offset.y;
    v.uv = quad_uv(corner);
    v.color = look.color;
}
