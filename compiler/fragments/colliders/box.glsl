/* rparticle fragment 1
{
  "kind": "collider",
  "help": "A box that is centred on its position.",
  "uses": ["convex"],
  "properties": { "size": { "type": "size", "unit": "m", "default": 1, "min": 0, "help": "Its full extents." } }
}
*/
#include "shapes.glsl"

float distance_to(Self self, vec3 point, out vec3 normal) {
    return distance_to_box(0.5 * self.size, point, normal);
}
