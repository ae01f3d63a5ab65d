/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a cone that stands on its position.",
  "uses": ["round", "solid"],
  "properties": {
    "height": { "type": "float", "unit": "m", "default": 1, "min": 0, "sampled": "birth", "help": "Along +Y." }
  }
}
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    vec4 u = launch.u;
    float slant = length(vec2(self.radius, self.height)), from_tip = pow(1.0 - u.z, 1.0 / 3.0), outward = sqrt(u.y);
    vec2 place = vec2(from_tip * outward, 1.0 - from_tip);
    vec2 normal = slant > 0.0 ? vec2(self.height, self.radius) / slant : vec2(0.0, 1.0);
    if (self.surface) {
        // The side's area is to the base's as the slant is to the radius.
        bool on_base = u.w * (slant + self.radius) < self.radius;
        place = vec2(outward, on_base ? 0.0 : 1.0 - outward);
        if (on_base) normal = vec2(0.0, -1.0);
    }
    revolve(self, place * vec2(self.radius, self.height), normal, launch);
}
