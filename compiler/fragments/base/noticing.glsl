/* rparticle fragment 1
{
  "internal": true,
  "needs": ["counts"],
  "properties": {
    "on": { "type": "choice", "choices": ["collision", "birth", "death", "break"], "default": "collision", "help": "The event." },
    "min_speed": {
      "type": "float", "unit": "m/s", "default": 0, "min": 0,
      "help": "Slower hits, measured into the surface, do not count."
    }
  },
  "attributes": { "own_fired": { "type": "uint", "help": "1 once it has fired in this step." } }
}
*/
// Tells the game or the script of what happens to a particle.
#include "happening.glsl"

bool counts(Self self, Particle p);

void send(Self self, Particle p, float delay, vec3 position, vec3 velocity, vec3 normal) {
    if (!counts(self, p)) return;
    Event e = event_at(delay, position, velocity);
    e.normal = vector_to_world(normal, delay);
    e.id = p.id;
    raise(1u, e);
}

void begin_step(Self self, inout Particle p, inout Step step) {
    p.own_fired = 0u;
}

void collided(Self self, inout Particle p, inout Step step) {
    Impact impact = step.impact;
    if (self.on != on_collision || p.own_fired != 0u || impact.speed < self.min_speed * effect_frame().scale) return;
    p.own_fired = 1u;
    send(self, p, impact.delay, p.position + impact.offset, p.velocity, impact.normal);
}

void broke(Self self, inout Particle p, inout Step step) {
    if (self.on == on_break) send(self, p, step_seconds(), p.position + step.breakage.offset, p.velocity, vec3(0.0));
}

void stepped(Self self, inout Particle p, inout Step step) {
    if (self.on == on_birth && IN_BIRTH_PASS) send(self, p, step.began, step.start, step.start_velocity, vec3(0.0));
}

void died(Self self, inout Particle p, inout Step step) {
    if (self.on == on_death) send(self, p, step.died_at, death_position(p, step), death_velocity(p, step), vec3(0.0));
}
