/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "The surface that a line between two anchors sweeps, such as a sword's. Each newborn is put at the line's end, and remembers its start.",
  "uses": ["band", "strung"],
  "properties": {
    "start": { "type": "vector", "unit": "m", "default": [0, 0, 0], "sampled": "birth", "help": "The hilt, which the texture's left follows." },
    "start_anchor": { "type": "anchor", "default": "effect", "help": "What the start is relative to." },
    "end": {
      "type": "vector", "unit": "m", "default": "auto", "words": { "auto": 1e18 }, "sampled": "birth",
      "help": "The tip, towards which it tapers. By default it is at its anchor, or a metre up if that is the effect."
    },
    "end_anchor": { "type": "anchor", "default": "effect", "help": "What the end is relative to." },
    "rotation": {
      "type": "vector", "unit": "degrees", "default": [0, 0, 0], "sampled": "birth",
      "help": "Turns both about their anchors' X, then Y, then Z axis, to swing it by a ramp."
    }
  },
  "attributes": { "own_reach": { "type": "vec3", "help": "From the start to the end." } }
}
*/

void birth(Self self, inout Particle p, Birth at) {
    join_strip(self, p, at);
    mat3 turn = euler_axes(self.rotation);
    p.position = point_from(anchor_frame_after(self.end_anchor, at.delay), turn * end_or_usual(self.end, self.end_anchor));
    p.own_reach = p.position - point_from(anchor_frame_after(self.start_anchor, at.delay), turn * self.start);
}

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    Particle before = shown_at(-1), a = shown_at(0), b = shown_at(1), after = shown_at(2);
    bvec3 joined = joins(self, before.position, a.position, b.position, after.position);
    Hermite tip = curve_through(joined, before.position, a.position, b.position, after.position);
    Hermite reaches = curve_through(joined, before.own_reach, a.own_reach, b.own_reach, after.own_reach);
    vec3 reach = vector_to_world(hermite_point(reaches, through), step_seconds());
    float across = band_uv(index, self.smoothing).x;
    v.position = joined.y ? hermite_point(tip, through) - reach * ((1.0 - across) * taper_at(self, p.along)) : a.position;
    v.normal = direction_or(cross(hermite_slope(tip, through), reach), -view.forward);
    map_band(self, across, p.along, metres, v);
    v.color = blended(self, p, look).color;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = length(vector_to_world(p.own_reach, step_seconds()));
}
