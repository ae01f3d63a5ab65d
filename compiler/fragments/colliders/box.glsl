/* rparticle fragment 1
{
  "kind": "collider",
  "help": "A box that is centred on its position.",
  "uses": ["convex"],
  "properties": { "size": { "type": "size", "unit": "m", "default": 1, "min": 0, "help": "Its full extents." } }
}
*/
#include "direction.glsl"

float distance_to(Self self, vec3 point, out vec3 normal) {
    vec3 beyond = abs(point) - 0.5 * self.size;
    bool on_x = beyond.x >= max(beyond.y, beyond.z), on_y = beyond.y >= beyond.z;
    vec3 nearest_face = on_x ? vec3(1.0, 0.0, 0.0) : on_y ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 outward = direction_or(max(beyond, 0.0), nearest_face);
    normal = mix(outward, -outward, lessThan(point, vec3(0.0)));
    return dot(beyond, outward);
}
