/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to stray this way and that, each by itself.",
  "uses": ["goal"],
  "properties": {
    "amount": { "type": "float", "default": 0.6, "min": 0, "help": "How sharply. At 1 they may want to turn by a right angle." },
    "whim": { "type": "float", "unit": "s", "default": 1.5, "min": 0.01, "sampled": "birth", "help": "How long they keep to one fancy." }
  },
  "defaults": { "weight": 0.5 }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    float turns = p.age / self.whim + random(p.key, self.seed, 0u);
    uint key = scramble(p.key) + uint(int(min(turns, 1e9)));
    vec3 fancy = mix(random4(key, self.seed).xyz, random4(key + 1u, self.seed).xyz, smoothstep(0.0, 1.0, fract(turns))) * 2.0 - 1.0;
    // Without leaning back to the level, they would end up climbing or diving.
    return Urge(with_length((senses.heading + fancy * self.amount) * vec3(1.0, 0.5, 1.0), gait.speed), 1.0);
}
