/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to go to its position.",
  "uses": ["goal"],
  "properties": {
    "slow_within": { "type": "float", "unit": "m", "default": 0, "min": 0, "help": "From this near they slow down, and those that can, stop there." },
    "content_within": { "type": "float", "unit": "m", "default": 0, "min": 0, "help": "They do not care while they are this near, and care fully from twice as far." },
    "must_see": { "type": "bool", "default": false, "help": "It counts only while that is within their range and their field of view." }
  }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    vec3 way = frame.origin - p.position;
    float far = length(way) / frame.scale, strength = far / max(self.content_within, 1e-9) - 1.0;
    return Urge(with_length(way, gait.speed * min(far / max(self.slow_within, 1e-9), 1.0)), !self.must_see || can_see(way) ? strength : 0.0);
}
