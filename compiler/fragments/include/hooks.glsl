// What hooks are handed, besides their node's properties and the particle.

struct Birth {
    float delay;  // seconds into the step
};

// In the emitter's frame.
struct Launch {
    vec3 position;
    vec3 direction;  // of unit length
    float spread;    // degrees
};

// One particle's way through one step, under dv/dt = acceleration - damping * v.
struct Step {
    float seconds;  // less than a whole step for a newborn, and after a bounce
    vec3 from;
    vec3 from_velocity;
    vec3 acceleration;
    float damping;
    // v' = v * weights.x + acceleration * weights.y, and x' = x + v * weights.y + acceleration * weights.z.
    vec3 weights;
    bool may_expire;
    bool dead;
};

Step new_step(float seconds, bool may_expire) {
    vec3 undamped = vec3(1.0, seconds, 0.5 * seconds * seconds);
    return Step(seconds, vec3(0.0), vec3(0.0), vec3(0.0), 0.0, undamped, may_expire, false);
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
