// When and where something happened to a particle.
#include "frame.glsl"
#include "random.glsl"

// The points or pieces of a body share their key, but each has events of its own.
uint key_of_part(Particle p) {
#ifdef HAS_SOLVER
    return p.key + scramble(p.part);
#else
    return p.key;
#endif
}

// The position and the velocity are in the system's space.
Event event_at(float delay, vec3 position, vec3 velocity) {
    Event e = no_event;
    e.step = record_uint(RECORD_STEPS);
    e.delay = delay;
    e.position = point_to_world(position, delay);
    e.velocity = vector_to_world(velocity, delay);
    return e;
}

// The share of its last flight in this step that lies after a moment.
float share_after(Step step, float delay) {
    return clamp((step_seconds() - delay) / max(step.seconds, 1e-9), 0.0, 1.0);
}

vec3 death_position(Particle p, Step step) {
    return mix(p.position, step.safe, share_after(step, step.died_at));
}

vec3 death_velocity(Particle p, Step step) {
    return mix(p.velocity, step.from_velocity, share_after(step, step.died_at));
}
