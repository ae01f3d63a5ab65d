/* rparticle fragment 1
{
  "kind": "field",
  "properties": { "stiffness": { "type": "float", "unit": "N/m", "default": 1, "min": 0, "help": "How hard." } },
  "attributes": { "home": { "type": "position" } }
}
*/
#include "damping.glsl"

void birth(Self self, inout Particle p, Birth at) { p.home = p.position; }

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += (p.home - p.position) * self.stiffness / p.mass;
    add_drag(step, 0.5, vector_from(frame, vec3(1.0, 0.0, 0.0)));
}
