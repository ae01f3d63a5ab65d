/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "A square that is upright on the screen, and does not flicker when it is smaller than a pixel.",
  "uses": ["thin"],
  "vertices": 6,
  "defaults": { "min_pixels": 2 },
  "properties": {
    "pixels": {
      "type": "float", "default": "size", "min": 0, "words": { "size": 1e18 },
      "help": "Its width at any distance. With \"size\", it is as wide as the particle."
    }
  }
}
*/
#include "quad.glsl"

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    vec2 corner = quad_corner(index);
    float width = self.pixels >= 1e18 ? look.size.x : self.pixels * pixel_width_at(view, p.position) * sign(look.size.x);
    v.position = p.position + mat2x3(view.right, view.up) * corner * widened(self, view, p.position, width, v);
    v.cover *= v.cover;
    v.normal = -view.forward;
    v.local = vec3(corner, 0.0);
    v.uv = quad_uv(corner);
    v.color = look.color;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = 0.71 * look.size.x;
}
