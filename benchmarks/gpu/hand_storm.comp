#version 450
// The storm and nothing else. Lives are equally long, so the host knows which particles live and how old each is: a
// particle is only its position and velocity, in a ring, and dying costs nothing. Bounds are taken on the way.
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool BIRTHS = false;
layout(constant_id = 1) const uint PARTICLES_A_LANE = 1u;

layout(std430, binding = 0) buffer Fronts { vec4 fronts[]; };
layout(std430, binding = 1) buffer Backs { vec2 backs[]; };
// Two boxes take turns, so that one can be cleared while the other is filled.
layout(std430, binding = 2) buffer Boxes { uint boxes[]; };

layout(push_constant) uniform Job {
    uint first;
    uint count;
    uint ring_mask;
    uint box;
    // Of the first newborn, and from each to the next.
    float age;
    float spacing;
} job;

const float STEP = 1.0 / 60.0, DRAG = 0.3, GRAVITY = 9.81, VORTEX = 4.0, RESTITUTION = 0.5, FRICTION = 0.2;
// It makes every bound positive, so that their bits are in order.
const float BOUND_OFFSET = 64.0;

shared uint keys[6];

float random(inout uint state) {
    state = (state ^ state >> 16) * 0x85ebca6bu;
    state = (state ^ state >> 13) * 0xc2b2ae35u;
    return float(state >> 8) * (1.0 / 16777216.0);
}

vec3 launch(uint serial) {
    uint state = serial * 0x9e3779b9u + 1u;
    float up = 1.0 - random(state) * (1.0 - cos(radians(20.0))), turn = random(state) * radians(360.0);
    return vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - up * up), up).xzy * (6.0 + 3.0 * random(state));
}

void fly(inout vec3 position, inout vec3 velocity, float seconds) {
    float x = DRAG * seconds, second = 0.5 - x / 6.0, first = 1.0 - x * second;
    vec2 arm = position.xz + velocity.xz * (0.5 * seconds);
    arm *= VORTEX * inversesqrt(max(dot(arm, arm), 1e-30));
    vec3 acceleration = vec3(arm.y, -GRAVITY, -arm.x);
    position += (velocity * first + acceleration * (second * seconds)) * seconds;
    velocity = velocity * (1.0 - x * first) + acceleration * (first * seconds);
    if (position.y >= 0.0) return;
    // Its speed as it passed the floor, and the time since.
    float impact = sqrt(max(velocity.y * velocity.y + 2.0 * GRAVITY * position.y, 0.0));
    float since = (-velocity.y - impact) / GRAVITY;
    velocity.y = RESTITUTION * impact - GRAVITY * since;
    position.y = max((velocity.y + 0.5 * GRAVITY * since) * since, 0.0);
    float grip = FRICTION * (1.0 + RESTITUTION) * impact * inversesqrt(max(dot(velocity.xz, velocity.xz), 1e-30));
    velocity.xz *= max(1.0 - grip, 0.0);
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    if (lane < 6u) keys[lane] = 0u;
    barrier();
    // Work groups start at whole multiples of their size in the ring.
    uint nth = gl_WorkGroupID.x * 64u * PARTICLES_A_LANE + lane - job.first % 64u;
    vec3 lowest = vec3(BOUND_OFFSET), highest = -lowest;
    for (uint turn = 0u; turn < PARTICLES_A_LANE; ++turn, nth += 64u) {
        if (nth >= job.count) continue;
        uint slot = job.first + nth & job.ring_mask;
        vec3 position = vec3(0.0), velocity;
        if (BIRTHS) {
            velocity = launch(job.first + nth);
        } else {
            vec4 front = fronts[slot];
            position = front.xyz;
            velocity = vec3(front.w, backs[slot]);
        }
        fly(position, velocity, BIRTHS ? max(job.age - job.spacing * float(nth), 0.0) : STEP);
        fronts[slot] = vec4(position, velocity.x);
        backs[slot] = velocity.yz;
        lowest = min(lowest, position);
        highest = max(highest, position);
    }
    for (uint axis = 0u; axis < 3u; ++axis) {
        atomicMax(keys[axis], floatBitsToUint(BOUND_OFFSET - lowest[axis]));
        atomicMax(keys[3u + axis], floatBitsToUint(BOUND_OFFSET + highest[axis]));
    }
    barrier();
    if (lane >= 6u) return;
    atomicMax(boxes[6u * job.box + lane], keys[lane]);
    if (BIRTHS && gl_WorkGroupID.x == 0u) boxes[6u * (1u - job.box) + lane] = 0u;
}
