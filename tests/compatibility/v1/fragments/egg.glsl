/* rparticle fragment 1
{ "kind": "collider", "uses": ["convex"], "properties": { "radius": { "type": "float", "default": 1, "min": 0 } } }
*/
float distance_to(Self self, vec3 point, out vec3 normal) {
    vec3 off = point - vec3(0.0, clamp(point.y, -0.1, 0.1), 0.0);
    normal = direction_or(off, vec3(0.0, 1.0, 0.0));
    return length(off) - self.radius;
}
