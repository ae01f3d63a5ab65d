/* rparticle fragment 1
{ "kind": "field", "uses": ["goal"] }
*/
Urge want(Self self, Frame frame, inout Particle p) {
    return Urge(cross(vec3(0.0, 0.5, 0.0), point_into(frame, p.position)), 1.0);
}
