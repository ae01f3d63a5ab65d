/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a box that is centred on its position.",
  "uses": ["solid"],
  "properties": {
    "size": { "type": "size", "unit": "m", "default": 1, "min": 0, "sampled": "birth", "help": "Its full extents." }
  }
}
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    vec4 u = launch.u;
    vec3 place = u.xyz - 0.5, areas = self.size.yzx * self.size.zxy;
    // Inside, a point belongs to the face whose pyramid holds it.
    vec3 reach = abs(place);
    bool on_x = reach.x >= max(reach.y, reach.z), on_y = reach.y >= reach.z;
    if (self.surface && areas.x + areas.y + areas.z > 0.0) {
        float chosen = u.w * (areas.x + areas.y + areas.z);
        on_x = chosen < areas.x;
        on_y = chosen < areas.x + areas.y;
    }
    vec3 axis = on_x ? vec3(1.0, 0.0, 0.0) : on_y ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    launch.normal = dot(place, axis) < 0.0 ? -axis : axis;
    launch.tangent = launch.normal.yzx;
    if (self.surface && dot(areas, axis) > 0.0) place += 0.5 * launch.normal - place * axis;
    launch.position = place * self.size;
}
