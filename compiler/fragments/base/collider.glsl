/* rparticle fragment 1
{
  "kind": "collider",
  "uses": ["placed"],
  "properties": {
    "restitution": {
      "type": "float", "default": 0.5, "min": 0,
      "help": "The share of its speed into the surface that a particle gets back."
    },
    "friction": { "type": "float", "default": 0.2, "min": 0, "help": "Coulomb's coefficient." },
    "response": {
      "type": "choice", "choices": ["bounce", "kill", "stick"], "default": "bounce",
      "help": "What becomes of a particle that hits."
    }
  },
  "attributes": { "stuck": { "type": "uint", "help": "1 once it has hit something sticky." } }
}
*/
// The type supplies sweep().
#include "contact.glsl"

void collide(Self self, inout Particle p, inout Step step) {
    if (p.stuck != 0u) return;
    Frame frame = own_frame(self, effect_frame());
    Contact contact;
    if (!sweep(self, point_into(frame, step.from), point_into(frame, p.position), p.radius / frame.scale, contact)) return;

    vec3 point = point_from(frame, contact.point), normal = frame.axes * contact.normal;
    float end_height = dot(p.position - point, normal);
    // Sliding along a surface that it has hit already, it can dip behind it by rounding.
    if (step.hits > 0u && end_height > -1e-6 * (length(p.position) + length(point))) return;
    float seconds = time_to_reach(step, dot(step.from - point, normal), end_height, normal);
    if (seconds >= step.hit.seconds) return;
    step.hit = Hit(seconds, point, normal, self.restitution, self.friction, self.response == response_kill,
                   self.response == response_stick);
}

void respond(Self self, inout Particle p, inout Step step) {
    resolve_hit(p, step);
}

void end_step(Self self, inout Particle p, inout Step step) {
    if (self.response == response_stick && p.stuck != 0u) {
        p.position = step.from;
        p.velocity = vec3(0.0);
    }
}
