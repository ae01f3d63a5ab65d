// What a hit does to a particle, whichever collider it was with.
#include "damping.glsl"
#include "direction.glsl"

#define HAS_CONTACT

const uint MOST_HITS_IN_A_STEP = 8u;
// A restitution above 1 would otherwise lead to infinity.
const float fastest_rebound = 1e5;
// The sine of the steepest angle that still counts as sliding.
const float shallow = 0.25;

vec3 flight_weights(Step step, float seconds) {
    if (step.damping > 0.0) return damped_weights(step.damping, seconds);
    return ballistic_weights(seconds);
}

// Seconds until a particle that ends the step behind a plane reaches it. Following the arc rather than its chord means
// that a bounce gains no energy, and that small ones die out. Under damping, a parabola is fitted to the arc.
float time_to_reach(Step step, float height, float end_height, vec3 normal, vec3 plane_velocity) {
    float rising = dot(step.from_velocity - plane_velocity, normal), pull = dot(step.acceleration, normal);
    if (step.damping > 0.0) {
        pull = (end_height - height - rising * step.seconds) / max(0.5 * step.seconds * step.seconds, 1e-18);
    }
    float speed = sqrt(max(rising * rising - 2.0 * pull * height, 0.0));
    float seconds = rising > 0.0 ? (rising + speed) / max(-pull, 1e-18) : 2.0 * height / max(speed - rising, 1e-18);
    return height < 0.0 ? 0.0 : min(seconds, step.seconds);
}

// For the rest of the step the surface bears the particle, and rubs on it.
void rest_on(Hit hit, inout vec3 velocity, inout Step step) {
    float load = -dot(step.acceleration, hit.normal);
    step.acceleration += hit.normal * load;
    // Between two surfaces, it can only follow their crease.
    bool wedged = min(dot(velocity, step.support), dot(step.acceleration, step.support)) < 0.0;
    if (all(bvec3(step.hits > 0u, wedged, dot(step.support, hit.normal) < 0.0))) {
        vec3 crease = direction_or(cross(step.support, hit.normal), vec3(0.0));
        velocity = crease * dot(velocity, crease);
        step.acceleration = crease * dot(step.acceleration, crease);
    }
    step.support = hit.normal;
    vec3 to_stop = velocity * (step.weights.x / max(step.weights.y, 1e-9)) + step.acceleration;
    step.acceleration -= limited(to_stop, hit.friction * load);
}

// The velocity and the step's acceleration are relative to the surface.
void bounce(Hit hit, inout vec3 velocity, inout Step step) {
    float rising = dot(velocity, hit.normal), rebound = max(rising, min(-hit.restitution * rising, fastest_rebound));
    velocity -= hit.normal * rising;
    // A curve is met as a series of slight bends, which must turn a particle that slides along it without slowing it.
    float along = dot(velocity, velocity), lost = rising * rising - rebound * rebound;
    if (hit.is_bend && lost > 0.0 && lost < shallow * shallow * along) velocity *= sqrt(1.0 + lost / along);
    velocity -= limited(velocity, hit.friction * (rebound - rising));
    if (rebound * step.weights.y + dot(step.acceleration, hit.normal) * step.weights.z < 0.0) {
        rest_on(hit, velocity, step);
    } else {
        velocity += hit.normal * rebound;
    }
}

// A particle that rests gains up to a step's worth of speed into the surface, and one that slides meets each bend in
// the surface at a shallow angle.
Impact judge(Hit hit, float radius, vec3 velocity, bool sliding, Step step) {
    float speed = -dot(velocity, hit.normal), delay = step_seconds() - step.seconds;
    float least = 1e-3 + length(step.acceleration) * (1.5 * step_seconds());
    least += (sliding ? shallow : 1e-3) * length(velocity);
    bool counts = any(bvec3(hit.kills, hit.sticks, speed > least));
    return Impact(all(bvec2(counts, delay <= step.died_at)), delay, hit.normal, max(speed, 0.0), hit.collider,
                  -(hit.normal * radius));
}

// Without what leads into a surface, or into the one before it.
vec3 turned_aside(vec3 v, vec3 normal, vec3 earlier_normal) {
    v -= normal * min(dot(v, normal), 0.0);
    if (min(-dot(v, earlier_normal), -dot(normal, earlier_normal)) <= 0.0) return v;
    vec3 crease = direction_or(cross(earlier_normal, normal), vec3(0.0));
    return crease * dot(v, crease);
}

// Takes the particle to the earliest hit, and gives it the velocity that it leaves with. If its motion is
// `directed`, only its own velocity bounces and rubs. Its drift is just turned aside, so that nothing of it stays.
void resolve_hit(inout Particle p, inout Step step, bool directed) {
    Hit hit = step.hit;
    step.impact.happened = false;
    if (hit.share == no_hit.share) return;

    vec3 weights = flight_weights(step, hit.seconds);
    step.from += step.from_velocity * weights.y + step.acceleration * weights.z;
    step.from -= hit.normal * dot(step.from - hit.on_plane, hit.normal);
    step.safe = hit.point;
    step.seconds -= hit.seconds;
    step.weights = flight_weights(step, step.seconds);
    // What is slowed down takes a blow as slowly, and is pushed out of the way by a drift.
    vec3 felt = directed ? hit.velocity * min(p.pace, 1.0) : hit.velocity, carried = directed ? felt + p.drift : felt;
    vec3 arriving = step.from_velocity * weights.x + step.acceleration * weights.y, velocity = arriving - carried;
    bool touching = (p.touching | step.hits) != 0u;
    vec3 earlier_normal = step.impact.normal;
    step.acceleration -= carried * step.damping;
    step.impact = judge(hit, p.radius, directed && !touching ? arriving - hit.velocity : velocity, touching, step);
    bounce(hit, velocity, step);
    if (directed) {
        p.drift = turned_aside(p.drift - (hit.velocity - felt), hit.normal, earlier_normal) + (hit.velocity - felt);
        carried = felt + p.drift;
    }
    step.acceleration += carried * step.damping;
    ++step.hits;

    // The arc and its chord meet the surface at nearly the same place, but only the chord has been checked.
    vec3 apart = step.from - step.safe;
    p.position = dot(apart, apart) < 1e-6 ? step.from : step.safe;
    p.velocity = velocity + carried;
    if (hit.kills) step.dead = true;
    if (hit.sticks) p.stuck = hit.collider + 1u;
    if (hit.life_loss > 0.0 && step.impact.happened) p.lost += hit.life_loss;
}

// Takes it on from there.
void leave_hit(inout Particle p, inout Step step) {
    step.again = false;
    if (step.hit.share == no_hit.share) return;
    step.from_velocity = p.velocity;
    if (any(bvec2(step.dead, step.hit.sticks))) {
        step.safe = p.position;
        if (step.dead) step.died_at = min(step.died_at, step_seconds() - step.seconds);
    } else if (step.hits == MOST_HITS_IN_A_STEP) {
        // With no hits left it waits at this one, where it is sure not to have passed through anything.
        p.position = step.hit.on_plane + step.hit.velocity * step.seconds;
    } else {
        p.position = step.from + (p.velocity * step.weights.y + step.acceleration * step.weights.z);
        p.velocity = p.velocity * step.weights.x + step.acceleration * step.weights.y;
        step.again = true;
    }
}
