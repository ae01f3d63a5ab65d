/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to keep their distance from their mates.",
  "uses": ["goal"],
  "enables": ["SEES_MATES"],
  "properties": {
    "spacing": { "type": "float", "unit": "m", "default": 1, "min": 1e-6, "help": "They make room for any that is nearer, if it is within their range." }
  },
  "defaults": { "weight": 3 }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    vec3 away = vec3(0.0), aside = random4(p.key, self.seed).xyz - 0.5;
    for (uint nth = 0u; nth < senses.mates; ++nth) {
        vec3 offset = mate(nth).offset;
        away -= direction_or(offset, aside) * max(1.0 - length(offset) / (self.spacing * frame.scale), 0.0);
    }
    return Urge(gait.amble + with_length(away, gait.speed), 2.0 * length(away));
}
