// A solver's work: rows of the outbox, in which each particle leaves what its later passes and its neighbours need, and
// rows after its attributes, which it keeps from step to step. A particle's work is found by its first row's address.
#include "direction.glsl"
#include "effect.glsl"

// Where a pin or a target wants a particle at the end of the step, if the step says that it is held.
vec3 held_position = vec3(0.0);
vec4 held_turn = vec4(0.0, 0.0, 0.0, 1.0);

// The glue defines it. It is as it was stored, and only to be used where none is being written.
Particle particle_after(int places);

#ifdef SOLVING
// The plane of a collider that a probe meets. Heights are those of the probe's centre over the surface, at both ends.
struct Touch {
    bool is_found;
    bool is_endless;
    vec3 normal;
    float height;
    float end_height;
    vec3 velocity;
    float friction;
    float restitution;
};

const Touch no_touch = Touch(false, false, vec3(0.0, 1.0, 0.0), 0.0, 0.0, vec3(0.0), 0.0, 0.0);

// The glue defines it too.
Touch feel(Particle p, uint collider, vec3 from, vec3 to, float radius);

// Once it has settled: where the first part of its body began the step, which is the very same for all of them.
vec3 body_start = vec3(0.0);

bool is_loose(Particle p, Step step) {
#ifdef HAS_CONTACT
    if (p.stuck != 0u) return false;
#endif
    return !step.is_held && p.gone == 0u;
}

// Its place among its instance's particles, how many those are, and the lane of the page table that the first has.
uint my_index, crowd_size, first_item;
uint my_work, my_kept;

uint work_of(uint index) {
    uint item = first_item + index;
    return page_address(item / PAGE_LANES, item % PAGE_LANES, OUTBOX_WORDS) + FIRST_WORK_ROW * PAGE_LANES;
}

void begin_work(Group group) {
    uint lane = gl_LocalInvocationID.x;
    select_instance(group.instance);
    my_index = group.element + lane;
    crowd_size = ring_word(group.instance, RING_COUNT);
    first_item = GROUP_INDEX * PAGE_LANES - group.element;
    my_work = page_address(GROUP_INDEX, lane, OUTBOX_WORDS) + FIRST_WORK_ROW * PAGE_LANES;
    my_kept = page_address(group.page, lane, PARTICLE_WORDS) + FIRST_KEPT_ROW * PAGE_LANES;
}

#define WORK(at, row) outbox_words[(at) + (row) * PAGE_LANES]
#ifdef IN_PROBE
#define KEPT(row) state_words[row]
#else
#define KEPT(row) particle_words[my_kept + (row) * PAGE_LANES]
#endif

// Macros, like those of the record.
#define work_float(at, row) uintBitsToFloat(WORK(at, row))
#define work_vec3(at, row) uintBitsToFloat(uvec3(WORK(at, row), WORK(at, row + 1u), WORK(at, row + 2u)))
#define work_vec4(at, row) vec4(work_vec3(at, row), work_float(at, row + 3u))
#define put_float(at, row, value) WORK(at, row) = floatBitsToUint(value)
#define kept_float(row) uintBitsToFloat(KEPT(row))

void put_vec3(uint at, uint row, vec3 value) {
    put_float(at, row, value.x);
    put_float(at, row + 1u, value.y);
    put_float(at, row + 2u, value.z);
}

void put_vec4(uint at, uint row, vec4 value) {
    put_vec3(at, row, value.xyz);
    put_float(at, row + 3u, value.w);
}

// What several particles add to one is summed in whole units, so that their order does not matter. The unit is of m/s.
const float sum_unit = 1.0 / 1048576.0;

void add_to_sum(uint at, uint row, vec3 units) {
    uvec3 whole = uvec3(ivec3(roundEven(clamp(units, -5e8, 5e8))));
    atomicAdd(WORK(at, row), whole.x);
    atomicAdd(WORK(at, row + 1u), whole.y);
    atomicAdd(WORK(at, row + 2u), whole.z);
}

vec3 take_sum(uint row) {
    ivec3 whole = ivec3(uvec3(WORK(my_work, row), WORK(my_work, row + 1u), WORK(my_work, row + 2u)));
    put_vec3(my_work, row, vec3(0.0));
    return vec3(whole) * sum_unit;
}

// What has come to overlap without being pushed there is parted at this speed, so that it does not leap.
float parting_speed(float depth) {
    return min(depth / (3.0 * step_seconds()), 1.0);
}

// The colliders sweep the straight way that the solver has taken it, with a core that no resting contact reaches.
void arrive_at(vec3 position, vec3 velocity, float core, inout Particle p, inout Step step) {
    p.position = step.is_held ? held_position : position;
    p.velocity = velocity;
    p.radius = core;
    step.from_velocity = (p.position - step.from) / max(step.seconds, 1e-9);
    step.acceleration = vec3(0.0);
    step.damping = 0.0;
    step.weights = ballistic_weights(step.seconds);
}

// The least speed into a surface that is more than resting.
float least_impact(vec3 acceleration) {
    return 0.05 + length(acceleration) * (1.5 * step_seconds());
}

// The hardest of a step's contacts. Its collider is set by any touch, as that is enough to kill or to stick.
const Impact no_impact = Impact(false, 0.0, vec3(0.0), -1.0, NO_COLLIDER, vec3(0.0));
Impact felt_impact = no_impact;

void note_impact(uint collider, float speed, float least, vec3 normal, vec3 offset) {
    speed = max(speed, 0.0);
    if (speed > felt_impact.speed) felt_impact = Impact(speed > least, step_seconds(), normal, speed, collider, offset);
}
#endif
