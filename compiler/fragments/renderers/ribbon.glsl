/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "A smooth strip through the particles, as wide as their size, that turns to face the camera.",
  "uses": ["band", "strung", "thin"]
}
*/

void birth(Self self, inout Particle p, Birth at) {
    join_strip(self, p, at);
}

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    vec3 before = shown_at(-1).position, a = shown_at(0).position, b = shown_at(1).position, after = shown_at(2).position;
    bvec3 joined = joins(self, before, a, b, after);
    Hermite curve = curve_through(joined, before, a, b, after);
    vec3 middle = hermite_point(curve, through);
    look = blended(self, p, look);
    float across = band_uv(index, self.smoothing).x;
    float width = widened(self, view, middle, look.size.x * taper_at(self, p.along), v);
    face_camera(view, middle, direction_or(-hermite_slope(curve, through), view.up), (across - 0.5) * width, v);
    if (!joined.y) v.position = a;
    map_band(self, across, p.along, metres, v);
    v.color = look.color;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = 0.5 * look.size.x;
}
