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
    step.acceleration += direction_or(p.position - frame.origin, vec3(0.0)) * (self.strength * frame.scale);
}
