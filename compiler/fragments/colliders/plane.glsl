/* rparticle fragment 1
{
  "kind": "collider",
  "help": "An endless plane that faces its own +Y. It pushes out whatever is behind it.",
  "flat": true,
  "vertices": 384
}
*/
#include "quad.glsl"

bool may_touch(Self self, Particle p, Path path) {
    return path.to.y < path.radius;
}

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    contact = Contact(vec3(0.0, path.radius, 0.0), vec3(0.0, 1.0, 0.0));
    return may_touch(self, p, path);
}

// The squares grow outwards, so that those near the middle are drawn precisely.
void outline(Self self, uint index, inout Vertex v) {
    vec2 place = grid_uv(index, 8, 8) * 8.0 - 4.0;
    v.uv = sign(place) * exp2(3.0 * abs(place));
    v.position = vec3(v.uv.x, 0.0, v.uv.y);
    v.normal = vec3(0.0, 1.0, 0.0);
}
