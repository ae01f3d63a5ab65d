/* rparticle fragment 1
{
  "kind": "field",
  "help": "Pushes particles away from its position.",
  "properties": {
    "strength": { "type": "float", "unit": "m/s²", "default": 1, "help": "Below zero, it pulls." }
  }
}
*/
#include "direction.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += with_length(p.position - frame.origin, self.strength * frame.scale);
}
