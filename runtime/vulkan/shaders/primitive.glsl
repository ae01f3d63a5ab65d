// What the primitives share. PrimitiveConstants and the control words are mirrored in storage_sizes.h.
#include "rpfx/binding.glsl"

layout(std430, set = 0, binding = 7) buffer Control { uint control_words[]; };
layout(std430, set = 0, binding = 8) buffer Scratch { uint scratch_words[]; };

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
    uint restoring;
} job;

const uint CONTROL_KERNEL = 0u, CONTROL_GROUPS = 3u, CONTROL_EXPAND = 4u, CONTROL_PADDED_GROUPS = 7u,
           CONTROL_DRAWS = 8u;

// A span is the run of one instance's particles that a pass covers.
const uint SPAN_FIRST_GROUP = 0u, SPAN_SLOT = 1u, SPAN_COUNT = 2u, SPAN_REMOVED = 3u;
#define SPAN(instance, word) control_words[job.spans_at + (instance) * 4u + (word)]
#define RING(instance, word) ring_words[(instance) * RING_WORDS + (word)]

layout(local_size_x = 64) in;

uint span_groups(uint instance) {
    uint count = SPAN(instance, SPAN_COUNT);
    return count == 0u ? 0u : (SPAN(instance, SPAN_SLOT) % PAGE_LANES + count + PAGE_LANES - 1u) / PAGE_LANES;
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

shared uint partial_sums[PAGE_LANES];

// The sum of `value` over the lanes before this one. It assumes no subgroup size.
uint sum_before(uint value, out uint total) {
    uint lane = gl_LocalInvocationID.x, sum = value;
    for (uint reach = 1u; reach < PAGE_LANES; reach *= 2u) {
        partial_sums[lane] = sum;
        barrier();
        if (lane >= reach) sum += partial_sums[lane - reach];
        barrier();
    }
    partial_sums[lane] = sum;
    barrier();
    total = partial_sums[PAGE_LANES - 1u];
    return sum - value;
}
