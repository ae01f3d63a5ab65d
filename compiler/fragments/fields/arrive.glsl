/* rparticle fragment 1
{
  "kind": "field",
  "help": "Steers each particle along a smooth curve to its position, on time whatever else pushes or slows it, and holds it there.",
  "properties": {
    "time": {
      "type": "float", "unit": "s", "default": "lifetime", "min": 0, "words": { "lifetime": 1e18 },
      "help": "A particle's age when it arrives; at most its lifetime. If that has no end, 1 s."
    },
    "brake": {
      "type": "float", "default": 1, "min": 0, "max": 1,
      "help": "At 1 it comes to rest there; at 0 it comes in at speed."
    }
  }
}
*/

void apply(Self self, Frame frame, inout Particle p, inout Step step) {}

void constrain(Self self, inout Particle p, inout Step step) {
    float share = share_at(self, p.position), time = min(self.time, p.lifetime);
    float left = (time < 1e18 ? time : 1.0) - (p.age - step.seconds);
#ifdef HAS_PACE
    step_pace = mix(step_pace, 1.0, share);
#endif
    vec3 way = own_frame(self).origin - step.from;
    if (left < 1.001 * step.seconds + 1e-3 * step_seconds()) {
        p.velocity = mix(p.velocity, way / max(step.weights.y, 1e-3 * step_seconds()), share);
        step.acceleration *= 1.0 - share;
    } else {
        // The mean acceleration in this step of the cubic that gets there in time. Other forces count ever less.
        vec3 miss = way / left - p.velocity, end = (1.0 - self.brake) * (p.velocity + 2.0 * miss) - p.velocity;
        vec3 steer = (6.0 * miss - 2.0 * end + (3.0 * end - 6.0 * miss) * (step.seconds / left)) / left;
        float freedom = left / (left + p.age);
        vec3 others = step.acceleration - p.velocity * step.damping;
        step.acceleration += (steer - others * (1.0 - freedom)) * share;
    }
}
