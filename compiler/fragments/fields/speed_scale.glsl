/* rparticle fragment 1
{
  "kind": "field",
  "help": "Multiplies particles' speed without changing it for good. With a ramp over life, this is speed over life.",
  "properties": {
    "factor": { "type": "float", "default": 1, "min": 0, "help": "At 0 they stand still." }
  }
}
*/
#include "pace.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    scale_speed(step, self.factor);
}
