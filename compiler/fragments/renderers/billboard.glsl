/* rparticle fragment 1
{ "kind": "renderer", "help": "A rectangle that faces the camera.", "vertices": 6 }
*/
#include "quad.glsl"

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    vec2 corner = quad_corner(index), offset = corner * look.size.xy;
    float c = cos(look.rotation), s = sin(look.rotation);
    v.position = p.position + view.right * (c * offset.x - s * offset.y) + view.up * (s * offset.x + c * offset.y);
    v.uv = quad_uv(corner);
    v.color = look.color;
}
