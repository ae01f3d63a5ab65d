/* rparticle fragment 1
{
  "solver": "flock",
  "needs": ["want"],
  "properties": {
    "weight": {
      "type": "float", "default": 1, "min": 0,
      "help": "How much it counts against the other goals. In a mind that goes by priority, the heavier come first."
    }
  }
}
*/
// A field that does not push, but tells a creature's mind what it would like.
#include "mind.glsl"

Urge want(Self self, Frame frame, inout Particle p);

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    Urge urge = want(self, frame, p);
    heed(self.weight, Urge(urge.velocity, clamp(urge.strength, 0.0, 1.0) * step.share));
}
