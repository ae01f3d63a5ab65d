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

struct Impact {
    float speed;
    float seconds;
};

// Follows the arc rather than its chord, so that a bounce gains no energy and small ones die out.
// All three are measured along the normal.
Impact find_impact(float height, float velocity, float acceleration, float seconds) {
    float speed = sqrt(max(velocity * velocity - 2.0 * acceleration * height, 0.0));
    float time = velocity > 0.0 ? (velocity + speed) / max(-acceleration, 1e-18) : 2.0 * height / max(speed - velocity, 1e-18);
    return Impact(speed, min(time, seconds));
}

void bounce(Self self, vec3 point, vec3 normal, float impact, float pull, float seconds, inout Particle p) {
    float rebound = self.restitution * impact, height = (rebound + 0.5 * pull * seconds) * seconds;
    float rising = height < 0.0 ? 0.0 : rebound + pull * seconds;
    float sinking = dot(p.velocity, normal), impulse = max(rising - sinking, 1e-18);
    vec3 sliding = p.velocity - normal * sinking;
    vec3 slowing = sliding * min(self.friction * impulse * inversesqrt(max(dot(sliding, sliding), 1e-30)), 1.0);
    // The blow slows it at once, and resting on the surface slows it gradually.
    float sudden = min((impact + rebound) / impulse, 1.0);
    p.position -= slowing * (0.5 * (1.0 + sudden) * seconds);
    p.position += normal * (max(height, 0.0) - dot(p.position - point, normal));
    p.velocity = sliding - slowing + normal * rising;
}

void hit(Self self, vec3 point, vec3 normal, inout Particle p, inout Step step) {
    float height = dot(step.from - point, normal);
    vec3 lift = normal * max(-height, 0.0);
    step.from += lift;
    p.position += lift;
    bool escapes = dot(p.position - point, normal) > 0.0;
    if (self.response == response_bounce && escapes) return;

    float seconds = max(step.seconds, 1e-9);
    vec3 acceleration = (p.velocity - step.from_velocity) / seconds;
    float pull = dot(acceleration, normal);
    Impact impact = find_impact(max(height, 0.0), dot(step.from_velocity, normal), pull, escapes ? 0.0 : step.seconds);
    step.from = mix(step.from, p.position, impact.seconds / seconds);
    step.from -= normal * dot(step.from - point, normal);
    step.seconds -= impact.seconds;
    if (self.response == response_bounce) {
        bounce(self, point, normal, impact.speed, pull, step.seconds, p);
        step.from_velocity = p.velocity - acceleration * step.seconds;
    } else if (self.response == response_kill) {
        p.position = step.from;
        step.dead = true;
    } else {
        p.stuck = 1u;
    }
}

void collide(Self self, inout Particle p, inout Step step) {
    if (p.stuck != 0u) return;
    Frame frame = own_frame(self, effect_frame());
    Contact contact;
    bool touches = sweep(self, point_into(frame, step.from), point_into(frame, p.position), p.radius / frame.scale, contact);
    if (touches) hit(self, point_from(frame, contact.point), frame.axes * contact.normal, p, step);
}

void end_step(Self self, inout Particle p, inout Step step) {
    if (self.response == response_stick && p.stuck != 0u) {
        p.position = step.from;
        p.velocity = vec3(0.0);
    }
}
