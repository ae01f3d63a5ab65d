/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Each birth is a row of capsules with ball joints, on a ball that is pinned to the emitter. It starts out along +Y, and can reach for a target.",
  "body": "chain",
  "uses": ["in_body", "bodily", "rigged"],
  "enables": ["RIG_HAS_CAPSULE", "JOINED_BY_BALL", "HAS_PINNED_PIECES"],
  "properties": {
    "links": { "type": "integer", "baked": true, "default": 6, "min": 1, "max": 255, "help": "How many capsules." },
    "span": { "type": "float", "baked": true, "unit": "m", "default": 1, "min": 1e-3, "help": "Its whole length." },
    "width": { "type": "float", "baked": true, "unit": "m", "default": 0.08, "min": 1e-4, "help": "Of each link." },
    "mass": { "type": "float", "baked": true, "unit": "kg", "default": 1, "min": 1e-6, "help": "Of them all." },
    "swing": { "type": "float", "baked": true, "unit": "degrees", "default": 120, "min": 0, "max": 180, "help": "The most that a joint between two links bends." },
    "reach": {
      "type": "float", "default": 0, "min": 0, "max": 1,
      "help": "From a half up, its tip is at the target by the end of each step, or as near as it can get, and nothing stops it. Below that it hangs limp."
    },
    "target": { "type": "vector", "unit": "m", "default": [0.5, 0.5, 0], "help": "Relative to the target's anchor." },
    "target_anchor": { "type": "anchor", "default": "effect", "help": "What the target moves with." },
    "elbow": { "type": "direction", "default": [0, 1, 0.5], "help": "It bows out this way, in the emitter's frame. It whips round if the target passes that way too." }
  }
}
*/

// From the first joint to the last of so many links that are one long, if each joint bends by the same angle.
float chord_of(float links, float bend) {
    return sin(0.5 * links * bend) / sin(0.5 * bend);
}

// Inverse kinematics. All joints bend alike in one plane, which leaves one angle to find, and never two answers.
void reach_for_target(Self self, Particle p, inout Step step) {
    Frame frame = own_frame(self);
    float links = float(self.links), link = self.span / links * p.body_scale, nth = float(int(p.part)) - 1.0;
    vec3 way = point_from(anchor_frame(self.target_anchor, AT_END), self.target) - frame.origin;
    vec2 bends = vec2(1e-4, max(min(radians(360.0) / max(links, 2.0), radians(self.swing)), 1e-4));
    for (int turn = 0; turn < (link > 0.0 ? 20 : 0); ++turn) {
        float halfway = 0.5 * (bends.x + bends.y);
        bends = chord_of(links, halfway) * link > length(way) ? vec2(halfway, bends.y) : vec2(bends.x, halfway);
    }
    vec3 ahead = direction_or(way, frame.axes[1]), hinge = direction_or(cross(ahead, frame.axes * self.elbow), across(ahead));
    vec3 outward = cross(hinge, ahead);
    float to_joint = 0.5 * (links - nth) * bends.x, own = (0.5 * (links - 1.0) - nth) * bends.x;
    vec3 along = ahead * cos(own) + outward * sin(own);
    step.is_held = true;
    held_position = frame.origin + (ahead * cos(to_joint) + outward * sin(to_joint)) * (chord_of(nth, bends.x) * link) + along * (0.5 * link);
    held_turn = turn_of_axes(mat3(cross(along, hinge), along, hinge));
}

void hold(Self self, inout Particle p, inout Step step) {
    if (!is_mine(self, p)) return;
    hold_piece(self, p, step);
    if (self.reach >= 0.5 && p.part > 0u) reach_for_target(self, p, step);
}
