/* rparticle fragment 1
{
  "kind": "field",
  "help": "Brings particles to the wind's velocity: dv/dt = -strength (v - wind).",
  "properties": {
    "strength": { "type": "float", "unit": "1/s", "default": 1, "min": 0, "help": "Any strength is stable." },
    "wind": {
      "type": "vector", "unit": "m/s", "default": [0, 0, 0], "help": "The air's velocity, in the field's frame."
    }
  }
}
*/
#include "damping.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    add_drag(step, self.strength, vector_from(frame, self.wind));
}
