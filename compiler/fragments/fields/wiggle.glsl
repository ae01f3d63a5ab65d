/* rparticle fragment 1
{
  "kind": "field",
  "help": "Makes each particle wander smoothly about the path that it would have taken.",
  "properties": {
    "amplitude": {
      "type": "size", "unit": "m", "default": 0.1, "min": 0, "help": "The furthest that it strays, along each axis."
    },
    "frequency": {
      "type": "float", "unit": "1/s", "default": 2, "min": 0, "sampled": "birth", "help": "How often it heads for a new place."
    }
  },
  "attributes": { "own_offset": { "type": "vec3", "help": "How far it has strayed." } }
}
*/
#include "drift.glsl"
#include "random.glsl"

// The first is its place of birth.
vec3 waypoint(Self self, uint key, int n) {
    return n == 0 ? vec3(0.0) : random4(scramble(key + uint(n)), self.seed).xyz * 2.0 - 1.0;
}

void apply(Self self, Frame frame, inout Particle p, inout Step step) {}

void constrain(Self self, inout Particle p, inout Step step) {
    // Each keeps its own time, so that they do not all turn together.
    float t = min(p.age * self.frequency * (0.75 + 0.5 * random(p.key, self.seed, 4u)), 1e9);
    float blend = smoothstep(0.0, 1.0, fract(t));
    vec3 offset = mix(waypoint(self, p.key, int(t)), waypoint(self, p.key, int(t) + 1), blend) * self.amplitude;
    offset = vector_from(own_frame(self), offset) * share_at(self, p.position - p.own_offset);
    add_drift(step, offset - p.own_offset);
    p.own_offset = offset;
}
