// What the primitives of a step share. PrimitiveConstants is mirrored in storage_sizes.h.
#include "work_group.glsl"

layout(std430, set = 0, binding = 11) buffer Scratch { uint scratch_words[]; };

const uint DOMAIN_BIRTH = 1u, DOMAIN_PARTICLE = 2u;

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
    uint brood;
    uint renderers;
    uint spans_at;
    uint tallies_at;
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
    uint plan_lists;
    uint moves_at;
    uint turn;
    uint tile_pages;
    uint team;
} job;

#define QUEUE(instance, word) inbox_words[job.queue_first + (instance) * job.queue_stride + (word)]

struct Span {
    uint first_group;
    uint slot;
    uint count;
};

Span load_span(uint instance) {
    return Span(SPAN(instance, SPAN_FIRST_GROUP), SPAN(instance, SPAN_SLOT), SPAN(instance, SPAN_COUNT));
}

uint group_count(Span span) {
    return span.count == 0u ? 0u : (span.slot % PAGE_LANES + span.count + PAGE_LANES - 1u) / PAGE_LANES;
}

// In the span's nth group: the first, and the one after the last.
uvec2 lanes_in_use(Span span, uint nth) {
    uint skipped = span.slot % PAGE_LANES;
    return uvec2(nth == 0u ? skipped : 0u, min(skipped + span.count - nth * PAGE_LANES, PAGE_LANES));
}

// `page` may have gone round the instance's ring once.
uint ring_page(uint instance, uint page) {
    return instance * job.ring_pages + (page < job.ring_pages ? page : page - job.ring_pages);
}

uvec4 describe_group(uint instance, Span span, uint nth) {
    uvec2 lanes = lanes_in_use(span, nth);
    return uvec4(instance, ring_page(instance, span.slot / PAGE_LANES + nth),
                 lanes.x | lanes.y << 8, nth * PAGE_LANES - span.slot % PAGE_LANES);
}

// It also clears the group's marks.
void store_group(uint index, uvec4 group) {
    for (uint word = 0u; word < 4u; ++word) group_words[index * 4u + word] = group[word];
    mark_words[index * 2u] = mark_words[index * 2u + 1u] = 0u;
}

void refresh_queue(uint instance) {
    uint epoch = instance_words[instance * job.record_words + RECORD_EPOCH];
    if (QUEUE(instance, QUEUE_EPOCH) == epoch) return;
    QUEUE(instance, QUEUE_EVENTS) = QUEUE(instance, QUEUE_BIRTHS) = 0u;
    QUEUE(instance, QUEUE_EPOCH) = epoch;
}
