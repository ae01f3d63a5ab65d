/* rparticle fragment 1
{
  "kind": "collider",
  "help": "A rod with round ends, along its own Y axis and centred on its position.",
  "uses": ["convex"],
  "properties": {
    "radius": { "type": "float", "unit": "m", "default": 0.5, "min": 0, "help": "From its axis." },
    "height": { "type": "float", "unit": "m", "default": 1, "min": 0, "help": "Between the centres of its two ends." }
  }
}
*/
#include "shapes.glsl"

float distance_to(Self self, vec3 point, out vec3 normal) {
    return distance_to_line(0.5 * self.height, point, normal) - self.radius;
}
