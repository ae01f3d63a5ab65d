// What a hit does to a particle, whichever collider it was with.
#include "damping.glsl"
#include "direction.glsl"

const uint MOST_HITS_IN_A_STEP = 8u;

vec3 flight_weights(Step step, float seconds) {
    if (step.damping > 0.0) return damped_weights(step.damping, seconds);
    return ballistic_weights(seconds);
}

// Seconds until a particle that ends the step behind a plane reaches it. Following the arc rather than its chord means
// that a bounce gains no energy, and that small ones die out. Under damping, a parabola is fitted to the arc.
float time_to_reach(Step step, float height, float end_height, vec3 normal) {
    float rising = dot(step.from_velocity, normal), pull = dot(step.acceleration, normal);
    if (step.damping > 0.0) pull = (end_height - height - rising * step.seconds) / max(0.5 * step.seconds * step.seconds, 1e-18);
    float speed = sqrt(max(rising * rising - 2.0 * pull * height, 0.0));
    float seconds = rising > 0.0 ? (rising + speed) / max(-pull, 1e-18) : 2.0 * height / max(speed - rising, 1e-18);
    return height < 0.0 ? 0.0 : min(seconds, step.seconds);
}

// `v`, shortened to at most `most`.
vec3 limited(vec3 v, float most) {
    return v * min(most * inversesqrt(max(dot(v, v), 1e-30)), 1.0);
}

// For the rest of the step the surface bears the particle, and rubs on it.
void rest_on(Hit hit, vec3 weights, inout vec3 velocity, inout Step step) {
    float load = -dot(step.acceleration, hit.normal);
    step.acceleration += hit.normal * load;
    // Between two surfaces, it can only follow their crease.
    if (step.hits > 0u && min(dot(velocity, step.support), dot(step.acceleration, step.support)) < 0.0) {
        vec3 crease = direction_or(cross(step.support, hit.normal), vec3(0.0));
        velocity = crease * dot(velocity, crease);
        step.acceleration = crease * dot(step.acceleration, crease);
    }
    step.support = hit.normal;
    vec3 to_stop = velocity * (weights.x / max(weights.y, 1e-9)) + step.acceleration;
    step.acceleration -= limited(to_stop, hit.friction * load);
}

void bounce(Hit hit, vec3 velocity, inout Particle p, inout Step step) {
    float rising = dot(velocity, hit.normal), rebound = max(rising, -hit.restitution * rising);
    velocity -= hit.normal * rising;
    velocity -= limited(velocity, hit.friction * (rebound - rising));
    vec3 weights = flight_weights(step, step.seconds);
    if (rebound * weights.y + dot(step.acceleration, hit.normal) * weights.z < 0.0) {
        rest_on(hit, weights, velocity, step);
    } else {
        velocity += hit.normal * rebound;
    }
    step.from_velocity = velocity;
    p.position = step.from + (velocity * weights.y + step.acceleration * weights.z);
    p.velocity = velocity * weights.x + step.acceleration * weights.y;
}

// Takes the particle to the earliest hit, and on from there.
void resolve_hit(inout Particle p, inout Step step) {
    Hit hit = step.hit;
    step.again = false;
    if (hit.seconds == no_hit.seconds) return;

    vec3 weights = flight_weights(step, hit.seconds);
    step.from += step.from_velocity * weights.y + step.acceleration * weights.z;
    step.from -= hit.normal * dot(step.from - hit.point, hit.normal);
    step.seconds -= hit.seconds;
    bounce(hit, step.from_velocity * weights.x + step.acceleration * weights.y, p, step);
    if (hit.kills) step.dead = true;
    if (hit.sticks) p.stuck = 1u;
    // With no hits left it waits at this one, where it is sure not to have passed through anything.
    step.again = !any(bvec3(hit.kills, hit.sticks, ++step.hits == MOST_HITS_IN_A_STEP));
    if (!step.again) {
        p.position = step.from;
        p.velocity = step.from_velocity;
    }
}
