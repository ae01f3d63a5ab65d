/* rparticle fragment 1
{
  "kind": "collider",
  "help": "A ball that is centred on its position.",
  "uses": ["convex"],
  "properties": { "radius": { "type": "float", "unit": "m", "default": 1, "min": 0, "help": "From its centre." } }
}
*/
#include "shapes.glsl"

float distance_to(Self self, vec3 point, out vec3 normal) {
    return distance_to_point(point, normal) - self.radius;
}
