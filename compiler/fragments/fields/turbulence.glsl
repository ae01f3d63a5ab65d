/* rparticle fragment 1
{
  "kind": "field",
  "help": "Pushes particles about in swirls, which it reads from a small tiling 3D texture.",
  "properties": {
    "strength": { "type": "float", "unit": "m/s²", "default": 1, "help": "The root mean square of the push." },
    "frequency": {
      "type": "float", "unit": "1/m", "default": 1, "min": 0,
      "help": "Swirls in a metre. The pattern repeats after eight."
    },
    "scroll": {
      "type": "vector", "unit": "m/s", "default": [0, 0, 0], "help": "The pattern's velocity, in the field's frame."
    },
    "pattern": { "type": "noise", "default": 0, "help": "Each whole number gives other swirls." }
  }
}
*/
#include "noise.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    vec3 place = point_into(frame, p.position) - self.scroll * time_played();
    step.acceleration += vector_from(frame, noise_at(self.pattern, place * self.frequency)) * self.strength;
}
