/* rparticle fragment 1
{
  "kind": "field",
  "help": "Keeps particles from going faster than a speed.",
  "properties": {
    "speed": { "type": "float", "unit": "m/s", "default": 1, "min": 0, "help": "The limit." }
  }
}
*/
#include "direction.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {}

void constrain(Self self, inout Particle p, inout Step step) {
    float share = share_at(self, p.position), most = self.speed * own_frame(self).scale;
    p.velocity = mix(p.velocity, limited(p.velocity, most), share);
    vec3 end = p.velocity * step.weights.x + step.acceleration * step.weights.y;
    step.acceleration -= (end - limited(end, most)) * (share / max(step.weights.y, 1e-12));
}
