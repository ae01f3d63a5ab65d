/* rparticle fragment 1
{
  "solver": "springs",
  "needs": ["part_place"],
  "properties": {
    "scale": { "type": "float", "default": 1, "min": 1e-6, "help": "Multiplies its size." },
    "tumble": {
      "type": "vector", "unit": "degrees/s", "default": [0, 0, 0], "sampled": "birth",
      "help": "It starts turning about this vector of the emitter's frame, as fast as that is long."
    }
  },
  "attributes": {
    "own_anchored": { "type": "uint", "help": "1 unless it was triggered, and so has no place in the emitter's frame." },
    "own_home": { "type": "position", "help": "Where the emitter was after the last step." },
    "own_teleports": { "type": "uint", "help": "Those of the instance by then." }
  },
  "defaults": { "bursts": [{ "count": 1 }], "lod": false }
}
*/
// An emitter each of whose births is a whole body. It launches all of its parts as one particle, and then forms them.
#include "quaternion.glsl"
#include "work.glsl"

vec3 part_place(Self self, uint part);
Frame launch_frame(Self self, Birth at);

void shape(Self self, inout Particle p, inout Launch launch) {}

bool is_mine(Self self, Particle p) {
    return p.maker == self.index + 1u;
}

// Returns how fast it turns, in radians a second.
vec3 place_part(Self self, inout Particle p, Birth at) {
    Frame frame = launch_frame(self, at);
    p.maker = self.index + 1u;
    p.body_table = self.body;
    p.body_scale = frame.scale * self.scale;
    p.body_lifetime = p.lifetime;
    p.part = at.part;
    p.turn = turn_of_axes(frame.axes);
    p.own_anchored = uint(!at.triggered);
    p.own_home = own_frame(self).origin;
    p.own_teleports = record_uint(RECORD_FLAGS) >> INSTANCE_TELEPORTS_SHIFT;
    vec3 offset = frame.axes * part_place(self, at.part) * p.body_scale, whirl = frame.axes * radians(self.tumble);
    p.position += offset;
    p.velocity += cross(whirl, offset);
    return whirl;
}

// A body that is pinned to the effect goes along when that is teleported, rather than being whipped after it.
void follow_teleport(Self self, inout Particle p, inout Step step) {
    uint teleports = record_uint(RECORD_FLAGS) >> INSTANCE_TELEPORTS_SHIFT;
    if (all(bvec2(teleports != p.own_teleports, p.own_anchored != 0u))) {
        vec3 jump = point_from(anchor_frame(self.anchor, AT_START), self.position) - p.own_home;
        p.position += jump;
        step.start = step.from = step.safe = step.start + jump;
    }
    p.own_home = own_frame(self).origin;
    p.own_teleports = teleports;
}

// `place` is in the emitter's frame. What was triggered is held where it is.
void pin_part(Self self, Particle p, vec3 place, inout Step step) {
    step.is_held = true;
    held_position = p.own_anchored != 0u ? point_from(own_frame(self), place) : step.start;
}
