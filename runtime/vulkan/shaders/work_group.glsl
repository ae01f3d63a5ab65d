// What every primitive's work groups have. The control words are mirrored in storage_sizes.h.
#include "rpfx/binding.glsl"

layout(std430, set = 0, binding = 10) buffer Control { uint control_words[]; };

const uint CONTROL_KERNEL = 0u, CONTROL_GROUPS = 3u, CONTROL_EXPAND = 4u, CONTROL_PADDED_GROUPS = 7u,
           CONTROL_DRAWS = 8u;

// A span is the run of one instance's particles that a pass covers.
const uint SPAN_FIRST_GROUP = 0u, SPAN_SLOT = 1u, SPAN_COUNT = 2u;
#define SPAN(instance, word) control_words[job.spans_at + (instance) * 3u + (word)]
#define RING(instance, word) ring_words[(instance) * RING_WORDS + (word)]

#ifndef LANES
#define LANES 64u
#endif
layout(local_size_x = LANES) in;

vec3 record_vector(uint at) {
    return uintBitsToFloat(uvec3(instance_words[at], instance_words[at + 1u], instance_words[at + 2u]));
}

// Rows of equal length, so that the padding is less than one group a row.
uvec2 dispatch_size(uint groups) {
    const uint max_row = 32768u;
    uint rows = max((groups + max_row - 1u) / max_row, 1u);
    return uvec2((groups + rows - 1u) / rows, rows);
}

// This lane's share of `count` items: the first, and the one after the last.
uvec2 lane_share(uint count) {
    uint each = (count + LANES - 1u) / LANES;
    return min(uvec2(gl_LocalInvocationID.x, gl_LocalInvocationID.x + 1u) * each, count);
}

// Sums stop at MOST_BIRTHS, which is more than any other count can be.
uvec2 add(uvec2 a, uvec2 b) {
    return min(a + b, MOST_BIRTHS);
}

shared uvec2 partial_sums[LANES];

// The sum of `value` over the lanes before this one in its team, whose size is a power of two. It assumes no subgroup
// size. A barrier has to come between two calls.
uvec2 sum_before_in_team(uvec2 value, uint team, out uvec2 total) {
    uint lane = gl_LocalInvocationID.x, member = lane & team - 1u;
    for (uint reach = 1u; reach < team; reach *= 2u) {
        partial_sums[lane] = value;
        barrier();
        if (member >= reach) value = add(value, partial_sums[lane - reach]);
        barrier();
    }
    partial_sums[lane] = value;
    barrier();
    total = partial_sums[lane | team - 1u];
    return member == 0u ? uvec2(0u) : partial_sums[lane - 1u];
}

uvec2 sum_before(uvec2 value, out uvec2 total) {
    return sum_before_in_team(value, LANES, total);
}

uint sum_before(uint value, out uint total) {
    uvec2 totals;
    uint before = sum_before(uvec2(value, 0u), totals).x;
    total = totals.x;
    return before;
}
