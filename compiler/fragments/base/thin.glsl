/* rparticle fragment 1
{
  "properties": {
    "min_pixels": {
      "type": "float", "default": 0, "min": 0,
      "help": "It is drawn at least this many pixels wide, and fainter to match, so that it does not flicker when it is thin."
    }
  }
}
*/
#include "sight.glsl"

float widened(Self self, View view, vec3 point, float width, inout Vertex v) {
    if (self.min_pixels <= 0.0 || width <= 0.0) return width;
    float drawn = max(width, self.min_pixels * pixel_width_at(view, point));
    v.cover *= width / max(drawn, 1e-12);
    return drawn;
}
