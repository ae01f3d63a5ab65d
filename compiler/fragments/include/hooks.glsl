// What hooks are handed, besides their node's properties and the particle.

// Something that happened to a particle, as its children learn of it. Places are in the world.
struct Event {
    uint key;
    uint step;      // the instance's steps when it happened
    float delay;    // seconds into that step
    uint count;     // its children; 0 if they are part of a stream
    float life;
    vec3 position;
    vec3 velocity;
    vec3 normal;    // of the surface that was hit; otherwise zero
    vec3 axis;      // what the emitter's +Y is turned to; zero if it is not
    vec3 color;
    vec3 size;
    float spacing;  // in a stream: the seconds between two children, the way between them, and how many came before
    vec3 stride;
    uint serial;
    uint leader;    // one more than the id of the particle to follow, or 0
    uint id;        // one more than the id of the particle that it happened to, if the children are drawn as strips
};

const Event no_event = Event(0u, 0u, 0.0, 0u, 0.0, vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(1.0), vec3(1.0),
                             0.0, vec3(0.0), 0u, 0u, 0u);

struct Birth {
    float delay;  // seconds into the step
    uint index;   // among the `count` births of its burst or event
    uint count;   // 0 in a stream
    uint serial;  // how many the emitter made before it; if it is triggered, for the same event or trail
    uint source;  // tells the system's emitters, and their triggers, apart
    uint run;     // how often an emitter that rests between loops has started over
    uint part;    // which of its body's points or pieces it is
    bool triggered;
    Event parent;
};

const Birth plain_birth = Birth(0.0, 0u, 0u, 0u, 0u, 0u, 0u, false, no_event);

// In the emitter's frame.
struct Launch {
    vec4 u;          // from 0 up to 1: what a shape makes its place from. With even placement, `x` runs in order
    float spacing;   // the step of `u.x` from one even place to the next; otherwise 0
    uint serial;     // as in Birth
    vec2 aim;        // what the direction within the spread is made from
    vec3 position;
    vec3 direction;  // this and the next two are of unit length
    vec3 normal;
    vec3 tangent;
    float spread;    // degrees
    vec3 velocity;   // added to that along the direction
    vec4 color;      // multiplies the particle's
};

// The straight way of a particle's centre, in a collider's frame.
struct Path {
    vec3 from;
    vec3 to;
    float radius;
    float skin;  // a gap that rounding cannot close
    bool wants_nearest;  // of several surfaces that it touches from the start. A solver asks this, with a wide radius
};

// The plane that the centre meets, in the same frame.
struct Contact {
    vec3 point;
    vec3 normal;
};

struct Hit {
    float share;    // of the path
    float seconds;
    vec3 point;     // where the path meets the surface
    vec3 on_plane;  // a point of the plane that it bounces off
    vec3 normal;
    vec3 velocity;  // of the surface
    uint collider;
    float restitution;
    float friction;
    float life_loss;
    bool kills;
    bool sticks;
    bool is_bend;  // in a surface that the particle is sliding along
};

const Hit no_hit = Hit(2.0, 0.0, vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0u, 0.0, 0.0, 0.0, false, false, false);

// A hit that is more than resting or sliding.
struct Impact {
    bool happened;
    float delay;  // seconds into the step
    vec3 normal;
    float speed;  // into the surface
    uint collider;  // its place in the system's list, or NO_COLLIDER for another piece or body
    vec3 offset;    // from the particle to where it touches
};

const uint NO_COLLIDER = ~0u;

// The springs or joints of a particle that broke in a step. Each is counted by only one of its two ends.
struct Breakage {
    uint count;
    float load;   // in newtons; this and the next are of the last
    vec3 offset;  // from the particle
};

// One particle's way through one step, under dv/dt = acceleration - damping * v.
struct Step {
    float seconds;  // what is left of it: less than all for a newborn, and after a hit
    float began;    // seconds into the step at which the particle set out, and its state then
    vec3 start;
    vec3 start_velocity;
    vec3 from;      // where its present flight began
    vec3 from_velocity;
    vec3 safe;      // near `from`: how far the colliders have checked its way
    vec3 acceleration;
    float damping;
    vec3 blown;     // the part of the acceleration that is the damping times the wind
    // v' = v * weights.x + acceleration * weights.y, and x' = x + v * weights.y + acceleration * weights.z.
    vec3 weights;
    float share;    // how much of the field that is being applied reaches the particle
    Hit hit;        // the earliest that the colliders have found
    Impact impact;
    Breakage breakage;
    bool is_held;   // a pin or a chain's target says where it goes, and no collider stops it
    uint hits;      // those that have been dealt with
    vec3 support;   // the normal of the last surface that it came to rest on
    bool again;     // whether the colliders must look at its new path
    bool may_expire;
    bool dead;
    float died_at;  // seconds into the step, if it is dead
};

vec3 ballistic_weights(float seconds) {
    return vec3(1.0, seconds, 0.5 * seconds * seconds);
}

Step new_step(float began, bool may_expire) {
    vec3 zero = vec3(0.0);
    float seconds = step_seconds() - began;
    return Step(seconds, began, zero, zero, zero, zero, zero, zero, 0.0, zero, ballistic_weights(seconds), 1.0, no_hit,
                Impact(false, 0.0, zero, 0.0, 0u, zero), Breakage(0u, 0.0, zero), false, 0u, zero, false, may_expire,
                false, step_seconds());
}

struct Look {
    vec3 size;
    vec4 color;
    float intensity;
    float rotation;  // radians
    mat3 axes;
};

const Look blank_look = Look(vec3(0.0), vec4(0.0), 1.0, 0.0, mat3(1.0));

struct View {
    vec3 eye;
    vec3 right;
    vec3 up;
    vec3 forward;
    bool perspective;
    float pixel;  // the metres that one is wide, a metre ahead
    uint land_cells;  // the most that a terrain or a water has along a side
};

struct Vertex {
    vec3 position;
    vec3 local;   // its place in the shape, before that is sized and turned
    vec3 normal;  // on the side from which its triangle is anticlockwise
    vec2 uv;
    vec4 color;   // not premultiplied
    float cover;  // fades all of it, whatever the blend
};

// Colours are linear, and premultiplied by alpha.
struct Pixel {
    vec2 uv;
    vec2 shape_uv;  // before anything distorts it
    vec2 place;     // on the screen, in pixels from its top left
    vec3 from_eye;  // in the world
    vec3 normal;    // on the side that is seen
    vec4 tint;      // the particle's colour
    vec4 paint;     // the texture, and its layers
    vec4 color;     // what is drawn: at first the paint times the tint
    bool covers;    // false if the blend only adds or filters light
};

// For renderers: takes a particle to the world and to the moment that is drawn, and dresses it.
Look appear(inout Particle p);

// For lights, triggers and solvers: how a particle looks in its own space, at the end of the step.
Look look_of(Particle p);

#ifdef IN_PIXEL_STAGE
// The mip level that a lookup would choose, which GLSL ES cannot ask for.
float cube_level(vec3 way, float side) {
    vec3 on_cube = way / max(max(abs(way.x), abs(way.y)), max(abs(way.z), 1e-30));
    return log2(max(0.5 * side * max(length(dFdx(on_cube)), length(dFdy(on_cube))), 1.0));
}
#define SAMPLE_CUBE(cube, way, blur) textureLod(cube, way, max(cube_level(way, float(textureSize(cube, 0).x)), blur))
#else
#define SAMPLE_CUBE(cube, way, blur) textureLod(cube, way, blur)
#endif
