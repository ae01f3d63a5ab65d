// What the primitives share. PrimitiveConstants and the control words are mirrored in storage_sizes.h.
#include "rpfx/binding.glsl"

layout(std430, set = 0, binding = 10) buffer Control { uint control_words[]; };
layout(std430, set = 0, binding = 11) buffer Scratch { uint scratch_words[]; };

const uint DOMAIN_BIRTH = 1u, DOMAIN_PARTICLE = 2u, DOMAIN_ELEMENT = 3u;

layout(push_constant) uniform PrimitiveConstants {
    uint domain;
    uint wanted_flag;
    uint instances;
    uint record_words;
    uint capacity;
    uint ring_pages;
    uint spare_page;
    uint particle_words;
    uint state_words;
    uint count_word;
    uint first_element;
    uint elements;
    uint renderers;
    uint spans_at;
    uint ranks_at;
    uint phase;
    uint queue_first;
    uint queue_stride;
    uint queue_capacity;
    uint event_words;
    uint event_row;
    uint outbox_words;
} job;

const uint CONTROL_KERNEL = 0u, CONTROL_GROUPS = 3u, CONTROL_EXPAND = 4u, CONTROL_PADDED_GROUPS = 7u,
           CONTROL_DRAWS = 8u;

// A span is the run of one instance's particles that a pass covers.
const uint SPAN_FIRST_GROUP = 0u, SPAN_SLOT = 1u, SPAN_COUNT = 2u, SPAN_REMOVED = 3u;
#define SPAN(instance, word) control_words[job.spans_at + (instance) * 4u + (word)]
#define RING(instance, word) ring_words[(instance) * RING_WORDS + (word)]
#define QUEUE(instance, word) inbox_words[job.queue_first + (instance) * job.queue_stride + (word)]

layout(local_size_x = 64) in;

uint span_groups(uint instance) {
    uint count = SPAN(instance, SPAN_COUNT);
    return count == 0u ? 0u : (SPAN(instance, SPAN_SLOT) % PAGE_LANES + count + PAGE_LANES - 1u) / PAGE_LANES;
}

void refresh_queue(uint instance) {
    uint epoch = instance_words[instance * job.record_words + RECORD_EPOCH];
    if (QUEUE(instance, QUEUE_EPOCH) == epoch) return;
    QUEUE(instance, QUEUE_EVENTS) = QUEUE(instance, QUEUE_BIRTHS) = 0u;
    QUEUE(instance, QUEUE_EPOCH) = epoch;
}

uint bits_below(int count) {
    return count <= 0 ? 0u : count >= 32 ? ~0u : (1u << count) - 1u;
}

// How many of a group's particles before the given lane are marked.
uint marked_before(uint index, Group group, uint lane) {
    uint marked = 0u;
    for (int word = 0; word < 2; ++word) {
        uint wanted = bits_below(int(lane) - 32 * word) & ~bits_below(int(group.first_lane) - 32 * word);
        marked += bitCount(mark_words[index * 2u + word] & wanted);
    }
    return marked;
}

// This lane's share of `count` items: the first, and the one after the last.
uvec2 lane_share(uint count) {
    uint each = (count + PAGE_LANES - 1u) / PAGE_LANES;
    return min(uvec2(gl_LocalInvocationID.x, gl_LocalInvocationID.x + 1u) * each, count);
}

// Sums stop at MOST_BIRTHS, which is more than any other count can be.
uvec2 add(uvec2 a, uvec2 b) {
    return min(a + b, MOST_BIRTHS);
}

shared uvec2 partial_sums[PAGE_LANES];

// The sum of `value` over the lanes before this one. It assumes no subgroup size.
uvec2 sum_before(uvec2 value, out uvec2 total) {
    uint lane = gl_LocalInvocationID.x;
    for (uint reach = 1u; reach < PAGE_LANES; reach *= 2u) {
        partial_sums[lane] = value;
        barrier();
        if (lane >= reach) value = add(value, partial_sums[lane - reach]);
        barrier();
    }
    partial_sums[lane] = value;
    barrier();
    total = partial_sums[PAGE_LANES - 1u];
    return lane == 0u ? uvec2(0u) : partial_sums[lane - 1u];
}

uint sum_before(uint value, out uint total) {
    uvec2 totals;
    uint before = sum_before(uvec2(value, 0u), totals).x;
    total = totals.x;
    return before;
}
