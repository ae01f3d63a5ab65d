/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to get away from its position, as fast as they can.",
  "uses": ["goal"],
  "properties": {
    "safe_distance": { "type": "float", "unit": "m", "default": 5, "min": 1e-6, "help": "Beyond this they do not care. From two thirds of it they care fully." },
    "must_see": { "type": "bool", "default": false, "help": "It counts only while that is within their range and their field of view." }
  },
  "defaults": { "weight": 6 }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    vec3 away = p.position - frame.origin;
    float strength = 3.0 * (1.0 - length(away) / (self.safe_distance * frame.scale));
    return Urge(direction_or(away, senses.heading) * gait.top_speed, !self.must_see || can_see(-away) ? strength : 0.0);
}
