/* rparticle fragment 1
{ "kind": "renderer", "vertices": 3, "defaults": { "pattern": "solid" } }
*/
void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    v.uv = vec2(index == 1u, index == 2u);
    v.position = p.position + look.size.x * (v.uv.x * view.right + v.uv.y * view.up);
    v.normal = -view.forward;
    v.color = look.color;
}

void extend(Self self, Particle p, Look look, inout float extent) { extent = look.size.x; }
