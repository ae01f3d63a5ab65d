// What the primitives of a step share. PrimitiveConstants is mirrored in storage_sizes.h.
#include "work_group.glsl"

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
    uint is_local;
    uint boxes_at;
    uint planes_at;
    uint cameras;
    uint unwanted_flags;
} job;

#define QUEUE(instance, word) inbox_words[job.queue_first + (instance) * job.queue_stride + (word)]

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
