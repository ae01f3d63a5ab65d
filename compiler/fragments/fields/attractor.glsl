/* rparticle fragment 1
{
  "kind": "field",
  "help": "Pulls particles to its position, more weakly further away, and can swallow them.",
  "properties": {
    "strength": { "type": "float", "unit": "m/s²", "default": 10, "help": "Within the full distance." },
    "kill_radius": {
      "type": "float", "unit": "m", "default": 0, "min": 0, "help": "A particle that passes this near dies."
    }
  },
  "defaults": { "falloff": "inverse_square", "full_distance": 1 }
}
*/
#include "direction.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += with_length(frame.origin - p.position, self.strength * frame.scale);
}

void end_step(Self self, inout Particle p, inout Step step) {
    if (self.kill_radius <= 0.0) return;
    Frame frame = own_frame(self);
    vec3 way = p.position - step.safe, offset = frame.origin - step.safe;
    float share = clamp(dot(offset, way) / max(dot(way, way), 1e-30), 0.0, 1.0);
    if (length(offset - way * share) >= self.kill_radius * frame.scale) return;
    if (share_at(self, step.safe + way * share) <= 0.0) return;
    step.dead = true;
    step.died_at = min(step.died_at, step_seconds() - step.seconds * (1.0 - share));
}
