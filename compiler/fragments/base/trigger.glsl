/* rparticle fragment 1
{
  "kind": "trigger",
  "help": "Fires an emitter at what happens to the particles of a system. Its values belong to those parents.",
  "properties": {
    "system": { "type": "id", "help": "Whose particles are the parents." },
    "on": {
      "type": "choice", "choices": ["birth", "death", "collision", "life", "break"],
      "help": "The event. With life, the emitter's rate runs along each parent's path. A break is that of a spring or a joint."
    },
    "count": { "type": "float", "default": 1, "min": 0, "help": "Children for each event." },
    "probability": {
      "type": "float", "default": 1, "min": 0, "max": 1,
      "help": "The share of events that count; with life, of parents."
    },
    "min_speed": {
      "type": "float", "unit": "m/s", "default": 0, "min": 0,
      "help": "Slower hits, measured into the surface, do not count."
    },
    "collider": { "type": "id", "default": "", "help": "Only hits on this one count." },
    "limit": {
      "type": "float", "default": "none", "min": 0, "words": { "none": 1e18 },
      "help": "The most collisions that count for one parent. It bounds the children's capacity."
    },
    "align": {
      "type": "choice", "choices": ["none", "normal", "velocity"], "default": "none",
      "help": "Turns the emitter's +Y to the normal of the surface that was hit, or to the parent's velocity."
    },
    "inherit_color": {
      "type": "bool", "default": false,
      "help": "Multiplies the children's RGB by that of the parent's colour, without its intensity."
    },
    "inherit_size": { "type": "bool", "default": false, "help": "Multiplies the children's size by the parent's." },
    "follow": {
      "type": "bool", "default": false, "help": "The children move with their parent for as long as it lives."
    }
  },
  "attributes": {
    "own_fired": { "type": "uint", "help": "1 once it has fired in this step." },
    "own_events": { "type": "float", "help": "The collisions that have counted." },
    "own_carry": { "type": "float", "help": "The fraction of a child that its trail is owed, less a half." },
    "own_serial": { "type": "uint", "help": "The children of its trail so far." }
  }
}
*/
// It runs in the parents' system. It also has the emitter's rate, per_metre, delay, duration and lod, and the glue
// gives it raise(), which sends what the children need of an event.
#include "direction.glsl"
#include "emission.glsl"
#include "happening.glsl"

bool is_chosen(Self self, uint key) {
    if (self.script_word != 0u && switch_has(self.script_word, SWITCH_DEAF)) return false;
    return self.probability >= 1.0 || random(key, self.seed, 0u) < self.probability;
}

uint key_in_this_step(Self self, Particle p) {
    return scramble(scramble(key_of_part(p) ^ self.seed) + record_uint(RECORD_STEPS));
}

// The position and the velocity are in the system's space.
Event event_of(Self self, Particle p, float delay, vec3 position, vec3 velocity) {
    Event e = event_at(delay, position, velocity);
    e.key = scramble(key_of_part(p) ^ self.seed);
    e.life = clamp(p.life - (step_seconds() - delay) / max(p.lifetime, 1e-9), 0.0, 1.0);
    e.axis = direction_or(e.velocity, vec3(0.0));
    e.leader = e.id = p.id + 1u;
    if (self.inherit_color || self.inherit_size) {
        Look look = look_of(p);
        e.color = look.color.rgb;
        e.size = look.size;
    }
    return e;
}

void begin_step(Self self, inout Particle p, inout Step step) {
    p.own_fired = 0u;
}

void collided(Self self, inout Particle p, inout Step step) {
    if (self.on != on_collision) return;
    Impact impact = step.impact;
    uint key = key_in_this_step(self, p);
    bool wanted = self.collider == 0u || self.collider == impact.collider + 1u;
    if (p.own_fired != 0u || !wanted || impact.speed < self.min_speed * effect_frame().scale) return;
    if (p.own_events + 0.5 > self.limit || !is_chosen(self, key)) return;
    p.own_fired = 1u;
    if (self.limit < 1e18) p.own_events += 1.0;

    Event e = event_of(self, p, impact.delay, p.position + impact.offset, p.velocity);
    e.key = key;
    e.normal = vector_to_world(impact.normal, impact.delay);
    if (self.align == align_normal) e.axis = e.normal;
    // Each collision draws its own count.
    Particle drawn = p;
    drawn.key = key;
    e.count = thinned_count(self_at(drawn, time_now()).count, self.lod);
    raise(e.count, e);
}

void broke(Self self, inout Particle p, inout Step step) {
    if (self.on != on_break) return;
    Particle drawn = p;
    drawn.key = key_in_this_step(self, p);
    if (!is_chosen(self, drawn.key)) return;
    Event e = event_of(self, p, step_seconds(), p.position + step.breakage.offset, p.velocity);
    e.key = drawn.key;
    e.count = thinned_count(self_at(drawn, time_now()).count * float(int(step.breakage.count)), self.lod);
    raise(e.count, e);
}

void leave_trail(Self self, inout Particle p, Step step) {
    float ended = step.dead ? step.died_at : step_seconds(), seconds = max(ended - step.began, 1e-9);
    vec2 part = clamp(vec2(0.0, self.duration) + (self.delay - (p.age - step_seconds())), step.began, ended);
    vec3 start = point_to_world(step.start, step.began);
    vec3 velocity = (point_to_world(mix(p.position, step.safe, share_after(step, ended)), ended) - start) / seconds;
    float rate = self.rate + self.per_metre * length(velocity) / home_pose().scale, first, spacing;
    uint births = stream(rate * detail_of(self.lod), part.y - part.x, p.own_carry, first, spacing);
    if (births == 0u) return;

    Event e = event_of(self, p, min(part.x + first, ended), p.position, p.velocity);
    e.key = key_in_this_step(self, p);
    e.position = start + velocity * (e.delay - step.began);
    e.spacing = min(spacing, seconds);
    e.stride = velocity * e.spacing;
    e.serial = p.own_serial;
    p.own_serial += births;
    raise(births, e);
}

void stepped(Self self, inout Particle p, inout Step step) {
    if (self.on == on_life && is_chosen(self, key_of_part(p))) leave_trail(self, p, step);
    if (self.on == on_birth && IN_BIRTH_PASS && is_chosen(self, key_of_part(p))) {
        Event e = event_of(self, p, step.began, step.start, step.start_velocity);
        e.life = 0.0;
        e.count = thinned_count(self.count, self.lod);
        raise(e.count, e);
    }
}

void died(Self self, inout Particle p, inout Step step) {
    if (self.on != on_death || !is_chosen(self, key_of_part(p))) return;
    Event e = event_of(self, p, step.died_at, death_position(p, step), death_velocity(p, step));
    e.life = p.life;
    e.count = thinned_count(self.count, self.lod);
    raise(e.count, e);
}
