/* rparticle fragment 1
{
  "kind": "collider",
  "help": "A ball that is centred on its position.",
  "uses": ["convex"],
  "properties": { "radius": { "type": "float", "unit": "m", "default": 1, "min": 0, "help": "From its centre." } }
}
*/
#include "direction.glsl"

float distance_to(Self self, vec3 point, out vec3 normal) {
    normal = direction_or(point, vec3(0.0, 1.0, 0.0));
    return dot(point, normal) - self.radius;
}
