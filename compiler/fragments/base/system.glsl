/* rparticle fragment 1
{
  "kind": "system",
  "help": "One population of particles.",
  "properties": {
    "lifetime": {
      "type": "float", "unit": "s", "default": 1, "min": 0, "sampled": "birth", "words": { "effect": 1e18 },
      "help": "How long a particle lives. With \"effect\", until the effect is stopped or its duration runs out."
    },
    "mass": { "type": "float", "unit": "kg", "default": 1, "min": 1e-12, "help": "What forces are divided by." },
    "radius": { "type": "float", "unit": "m", "default": 0, "min": 0, "help": "How far it keeps from colliders." },
    "size": { "type": "size", "unit": "m", "default": 0.1, "min": 0, "help": "Its full width, or width and height." },
    "color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Linear RGBA. It may exceed 1, to glow." },
    "alpha": { "type": "float", "default": 1, "min": 0, "help": "Multiplies the colour's alpha." },
    "intensity": { "type": "float", "default": 1, "min": 0, "help": "Multiplies the colour's RGB." },
    "rotation": { "type": "float", "unit": "degrees", "default": 0, "help": "Anticlockwise on screen." },
    "spin": { "type": "float", "unit": "degrees/s", "default": 0, "help": "How fast the rotation grows." },
    "orientation": {
      "type": "vector", "unit": "degrees", "default": [0, 0, 0],
      "help": "Turns it in space about X, then Y, then Z, of the effect as it stood at the particle's birth."
    },
    "tumble": {
      "type": "vector", "unit": "degrees/s", "default": [0, 0, 0],
      "help": "Turns it on from there, about this vector and as fast as it is long."
    },
    "space": {
      "type": "choice", "choices": ["world", "local"], "default": "world",
      "help": "Whether particles are left behind when the effect moves, or move, turn and scale with it."
    }
  },
  "attributes": {
    "position": { "type": "position", "help": "Metres, in the system's space." },
    "velocity": { "type": "vec3", "help": "Metres a second." },
    "birth_tick": { "type": "tick", "help": "The instance's clock at birth." },
    "key": { "type": "uint", "help": "What its random numbers hang on." },
    "id": { "type": "uint", "help": "How many of the system's particles were born before it." },
    "age": { "type": "float", "help": "Seconds, at the end of the step." },
    "life": { "type": "float", "help": "Its age as a share of its lifetime." },
    "lifetime": { "type": "float", "help": "Seconds. A fragment that raises it may need a capacity to match." },
    "lost": { "type": "float", "help": "The share of its lifetime that hits have cost it." },
    "parent_life": { "type": "float", "help": "Its parent's life when it was born, or 0." },
    "along": { "type": "float", "help": "From 0 at the head to 1 at the tail of what is drawn for it." },
    "level": { "type": "float", "help": "In a gradient map, what is being mapped." },
    "kick": { "type": "uint", "help": "If it hit something in the last step: its velocity less its mean velocity, packed." },
    "surface": { "type": "vec3", "help": "The normal of what it, or else its parent, hit last; zero if neither has." },
    "mass": { "type": "float", "help": "Kilograms." },
    "radius": { "type": "float", "help": "Metres, in the system's space." },
    "tint": { "type": "vec4", "help": "Multiplies its colour. It starts at 1, or at what it inherits." },
    "scale": { "type": "vec3", "help": "Multiplies its size, likewise." },
    "turned": { "type": "float", "help": "Degrees that a changing spin has added up to." },
    "tumbled": { "type": "vec4", "help": "The same for a changing tumble, as a quaternion." },
    "birth_turn": { "type": "vec4", "help": "The effect's rotation at its birth, as a quaternion." },
    "drift": { "type": "vec3", "help": "The part of its velocity that fields added for the last step alone." },
    "pace": { "type": "float", "help": "What fields multiplied the rest by." }
  }
}
*/
#include "frame.glsl"
#include "packed_vector.glsl"
#include "quaternion.glsl"

// A collider that moves pushes a slowed particle by a drift.
#if defined(HAS_DRIFT) || defined(HAS_PACE) && defined(HAS_CONTACT)
#define KEEPS_DRIFT
#endif

const vec4 no_turn = vec4(0.0, 0.0, 0.0, 1.0);

void birth(Self self, inout Particle p, Birth at) {
    uint into_step = uint(int(at.delay * (float(TICKS_PER_STEP) / step_seconds()) + 0.5));
    p.birth_tick = (record_uint(RECORD_STEPS) - 1u) * TICKS_PER_STEP + into_step;
    p.lifetime = self.lifetime;
    p.mass = self.mass;
    p.tint = vec4(at.parent.color, 1.0);
    p.scale = at.parent.size;
    p.tumbled = no_turn;
    p.birth_turn = record_vec4(ANCHOR_HOME + AT_END + 4u);
    if (LOCAL_SPACE) {
        vec4 undone = record_vec4(RECORD_POSE_END + 4u) * vec4(-1.0, -1.0, -1.0, 1.0);
        p.birth_turn = ANCHOR_HOME == ANCHOR_EFFECT ? no_turn : turn_after(undone, p.birth_turn);
    }
    p.pace = 1.0;
#ifdef HAS_PIECES
    p.turn = turn_after(p.birth_turn, turn_of_axes(euler_axes(self.orientation)));
    p.whirl = turned_by(p.birth_turn, radians(self.tumble));
#endif
    if (at.triggered) p.surface = vector_from_world(at.parent.normal, at.delay);
}

void refresh(Self self, inout Particle p) {
    p.age = seconds_since(p.birth_tick);
    p.life = min(p.age / max(p.lifetime, 1e-9) + p.lost, 1.0);
}

// Fields see the particle halfway along its path. That makes the step second order, and keeps orbits from growing.
void begin_step(Self self, inout Particle p, inout Step step) {
    p.mass = self.mass;
    p.radius = self.radius * effect_frame().scale;
    step.start = step.from = step.safe = p.position;
    step.start_velocity = p.velocity;
    step.died_at = clamp(step_seconds() - (p.age - p.lifetime * (1.0 - p.lost)), step.began, step_seconds());
    p.position += p.velocity * (0.5 * step.seconds);
#ifdef KEEPS_DRIFT
    p.velocity -= p.drift;
    p.drift = vec3(0.0);
#endif
#ifdef HAS_PACE
    // An unused lane holds zero.
    p.velocity /= max(p.pace, 1e-4);
#endif
}

void move(Self self, inout Particle p, inout Step step) {
#ifdef HAS_PACE
    p.pace = step_pace;
    p.velocity *= p.pace;
    step.acceleration *= p.pace;
#endif
#ifdef HAS_DRIFT
    p.drift = step_drift;
    p.velocity += p.drift;
    step.acceleration += p.drift * step.damping;
#endif
    step.from_velocity = p.velocity;
    p.position = step.from + (p.velocity * step.weights.y + step.acceleration * step.weights.z);
    p.velocity = p.velocity * step.weights.x + step.acceleration * step.weights.y;
}

void end_step(Self self, inout Particle p, inout Step step) {
    float seconds = step_seconds() - step.began;
    if (!spin_is_steady) p.turned += self.spin * seconds;
    if (!tumble_is_steady) p.tumbled = normalize(turn_after(turn_by(self.tumble * seconds), p.tumbled));
    if (!step.may_expire) return;
    step.dead = any(bvec3(step.dead, expiry(p.age, p.lifetime, p.lost)));
}

void stepped(Self self, inout Particle p, inout Step step) {
    if (!SURVIVES_HITS) return;
    p.kick = 0u;
#ifndef HAS_SOLVER
    if (step.hits == 0u) return;
#endif
    p.kick = pack_vector(p.velocity - (p.position - step.start) / max(step_seconds() - step.began, 1e-9));
#ifdef HAS_SOLVER
    if (step.impact.normal == vec3(0.0)) return;
#endif
    p.surface = step.impact.normal;
}

// After a bounce, the way back along its velocity would lead through the surface.
void rewind(Self self, inout Particle p) {
    float back = min(rewind_seconds(), p.age);
    p.position -= (SURVIVES_HITS ? p.velocity - unpack_vector(p.kick) : p.velocity) * rewind_seconds();
    p.age -= back;
    p.life = min(p.age / max(p.lifetime, 1e-9) + p.lost, 1.0);
    if (!spin_is_steady) p.turned -= self.spin * back;
    if (!tumble_is_steady) p.tumbled = turn_after(turn_by(self.tumble * -back), p.tumbled);
}

void dress(Self self, Particle p, inout Look look) {
    look.size = self.size * p.scale;
    look.color = self.color * p.tint * vec4(1.0, 1.0, 1.0, self.alpha);
    look.intensity = self.intensity;
    look.rotation = radians(self.rotation + (spin_is_steady ? self.spin * p.age : p.turned));
    vec4 tumbled = tumble_is_steady ? turn_by(self.tumble * p.age) : p.tumbled;
    look.axes = quaternion_axes(turn_after(p.birth_turn, tumbled)) * euler_axes(self.orientation);
}

// Renderers work in the world.
void present(Self self, inout Particle p, inout Look look) {
    Frame effect = pose(ANCHOR_EFFECT, AT_END);
    float is_born = float(seconds_since(p.birth_tick) + step_seconds() * (1.5 / float(TICKS_PER_STEP)) > rewind_seconds());
    look.size *= home_pose().scale * is_born;
    look.color = vec4(look.color.rgb * look.intensity, min(look.color.a, 1.0)) * is_born;
    if (!LOCAL_SPACE) return;
    p.position = point_from(effect, p.position);
    p.velocity = vector_from(effect, p.velocity);
    p.surface = effect.axes * p.surface;
    look.axes = effect.axes * look.axes;
}
