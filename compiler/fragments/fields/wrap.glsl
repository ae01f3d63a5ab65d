/* rparticle fragment 1
{
  "kind": "field",
  "help": "Keeps particles in a box: one that leaves comes back on the other side. On an anchor, it makes rain follow the camera. A body goes whole, when its first part leaves.",
  "enables": ["WRAPS"],
  "properties": {
    "size": {
      "type": "size", "unit": "m", "default": 10, "min": 0,
      "help": "The box's full extents, along the world's axes. It does not turn with the anchor. An extent of 0 does not wrap."
    }
  }
}
*/

void apply(Self self, Frame frame, inout Particle p, inout Step step) {}

void relocate(Self self, inout Particle p, inout Step step) {
    Frame frame = own_frame(self);
    vec3 place = p.position;
#ifdef SOLVING
    if (p.maker != 0u && IN_BIRTH_PASS) return;
    if (p.maker != 0u) place = body_start;
#endif
    if (share_at(self, place) <= 0.0) return;
    frame.axes = anchor_frame(ANCHOR_WORLD, AT_END).axes;
    p.position -= vector_from(frame, self.size * floor(point_into(frame, place) / max(self.size, 1e-6) + 0.5));
}
