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
    "rotation": { "type": "float", "unit": "degrees", "default": 0, "help": "Anticlockwise on screen." }
  },
  "attributes": {
    "position": { "type": "position", "help": "Metres from the instance's origin, along the world's axes." },
    "velocity": { "type": "vec3", "help": "Metres a second." },
    "birth_tick": { "type": "tick", "help": "The instance's clock at birth." },
    "key": { "type": "uint", "help": "What its random numbers hang on." },
    "id": { "type": "uint", "help": "How many of the system's particles were born before it." },
    "age": { "type": "float", "help": "Seconds, at the end of the step." },
    "life": { "type": "float", "help": "Its age as a share of its lifetime." },
    "mass": { "type": "float", "help": "Kilograms." },
    "radius": { "type": "float", "help": "Metres, in the world." }
  }
}
*/
#include "frame.glsl"

const float forever = 1e18;

void birth(Self self, inout Particle p, Birth at) {
    uint into_step = uint(int(at.delay * (float(TICKS_PER_STEP) / step_seconds()) + 0.5));
    p.birth_tick = (record_uint(RECORD_STEPS) - 1u) * TICKS_PER_STEP + into_step;
}

void refresh(Self self, inout Particle p) {
    p.age = float(record_uint(RECORD_STEPS) * TICKS_PER_STEP - p.birth_tick) * (step_seconds() / float(TICKS_PER_STEP));
    p.life = min(p.age / max(self.lifetime, 1e-9), 1.0);
}

// Fields see the particle halfway along its path. That makes the step second order, and keeps orbits from growing.
void begin_step(Self self, inout Particle p, inout Step step) {
    p.mass = self.mass;
    p.radius = self.radius * effect_frame().scale;
    step.from = p.position;
    step.from_velocity = p.velocity;
    p.position += p.velocity * (0.5 * step.seconds);
}

void move(Self self, inout Particle p, inout Step step) {
    p.position = step.from + (p.velocity * step.weights.y + step.acceleration * step.weights.z);
    p.velocity = p.velocity * step.weights.x + step.acceleration * step.weights.y;
}

void end_step(Self self, inout Particle p, inout Step step) {
    if (!step.may_expire) return;
    // The factor covers a float's rounding, which passes a thousandth of a step in a life of minutes.
    float limit = self.lifetime * (1.0 - 2.4e-7) - 0.001 * step_seconds();
    bool ended = (record_uint(RECORD_FLAGS) & INSTANCE_ENDED) != 0u;
    float cut_from = ended ? forever : 3e38;
    step.dead = any(bvec3(step.dead, p.age >= limit, self.lifetime >= cut_from));
}

void dress(Self self, Particle p, inout Look look) {
    look.size = self.size * effect_frame().scale;
    look.color = vec4(self.color.rgb * self.intensity, min(self.color.a * self.alpha, 1.0));
    look.rotation = radians(self.rotation);
}
