/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "A rectangle.",
  "vertices": 6,
  "properties": {
    "facing": {
      "type": "choice", "choices": ["camera", "orientation"], "default": "camera",
      "help": "It faces the camera, or lies in the XY plane of the particle's orientation."
    }
  }
}
*/
#include "quad.glsl"

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    vec2 corner = quad_corner(index), offset = corner * look.size.xy;
    float c = cos(look.rotation), s = sin(look.rotation);
    bool oriented = self.facing == facing_orientation;
    vec3 right = oriented ? look.axes[0] : view.right, up = oriented ? look.axes[1] : view.up;
    v.position = p.position + right * (c * offset.x - s * offset.y) + up * (s * offset.x + c * offset.y);
    v.uv = quad_uv(corner);
    v.color = look.color;
}
