/* rparticle fragment 1
{
  "kind": "field",
  "help": "Pushes particles round its +Y axis.",
  "properties": {
    "strength": { "type": "float", "unit": "m/s²", "default": 1, "help": "Anticlockwise, seen from above." }
  },
  "defaults": { "distance_from": "axis" }
}
*/
#include "direction.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += with_length(cross(frame.axes[1], p.position - frame.origin), self.strength * frame.scale);
}
