// What hooks are handed, besides their node's properties and the particle.

struct Birth {
    float delay;  // seconds into the step
};

// In the emitter's frame.
struct Launch {
    vec3 position;
    vec3 direction;  // this and the next two are of unit length
    vec3 normal;
    vec3 tangent;
    float spread;    // degrees
};

struct Hit {
    float seconds;
    vec3 point;
    vec3 normal;
    float restitution;
    float friction;
    bool kills;
    bool sticks;
};

const Hit no_hit = Hit(1e9, vec3(0.0), vec3(0.0), 0.0, 0.0, false, false);

// One particle's way through one step, under dv/dt = acceleration - damping * v.
struct Step {
    float seconds;  // less than a whole step for a newborn, and after a bounce
    vec3 from;
    vec3 from_velocity;
    vec3 acceleration;
    float damping;
    // v' = v * weights.x + acceleration * weights.y, and x' = x + v * weights.y + acceleration * weights.z.
    vec3 weights;
    Hit hit;       // the earliest that the colliders have found
    uint hits;     // those that have been dealt with
    vec3 support;  // the normal of the last surface that it came to rest on
    bool again;    // whether the colliders must look at its new path
    bool may_expire;
    bool dead;
};

vec3 ballistic_weights(float seconds) {
    return vec3(1.0, seconds, 0.5 * seconds * seconds);
}

Step new_step(float seconds, bool may_expire) {
    vec3 zero = vec3(0.0);
    return Step(seconds, zero, zero, zero, 0.0, ballistic_weights(seconds), no_hit, 0u, zero, false, may_expire, false);
}

// The plane that a particle's centre meets, in the collider's frame.
struct Contact {
    vec3 point;
    vec3 normal;
};

struct Look {
    vec3 size;
    vec4 color;
    float rotation;  // radians
};

struct View {
    vec3 eye;
    vec3 right;
    vec3 up;
};

struct Vertex {
    vec3 position;
    vec2 uv;
    vec4 color;
};
