#version 450
#extension GL_GOOGLE_include_directive : require
// One work group. Finds each instance's span, spawning if the pass asks, and sizes the dispatches and draws.
#include "primitive.glsl"

void refresh_ring(uint instance, uint epoch) {
    if (RING(instance, RING_EPOCH) == epoch) return;
    for (uint word = 0u; word < RING_WORDS; ++word) RING(instance, word) = 0u;
    RING(instance, RING_FIRST_PAGE) = instance * job.ring_pages;
    RING(instance, RING_SLOTS) = job.ring_pages * PAGE_LANES;
    RING(instance, RING_EPOCH) = epoch;
}

// Hands the waiting events to the pass, and returns how many births they ask for.
uint deliver(uint instance) {
    refresh_queue(instance);
    uint births = QUEUE(instance, QUEUE_BIRTHS);
    RING(instance, RING_INBOX) = job.queue_first + instance * job.queue_stride;
    QUEUE(instance, QUEUE_DELIVERED) = QUEUE(instance, QUEUE_EVENTS);
    QUEUE(instance, QUEUE_EVENTS) = QUEUE(instance, QUEUE_BIRTHS) = 0u;
    return births;
}

uint spawn(uint instance, uint wanted) {
    uint granted = min(wanted, job.capacity - min(RING(instance, RING_COUNT), job.capacity));
    RING(instance, RING_DROPPED) += min(wanted - granted, ~RING(instance, RING_DROPPED));
    RING(instance, RING_FIRST_ID) = RING(instance, RING_BORN);
    RING(instance, RING_BORN) += granted;
    RING(instance, RING_COUNT) += granted;
    return granted;
}

// The first slot and the length.
uvec2 find_span(uint instance) {
    uint record = instance * job.record_words;
    if ((instance_words[record + RECORD_FLAGS] & job.wanted_flag) == 0u) return uvec2(0u);
    refresh_ring(instance, instance_words[record + RECORD_EPOCH]);
    uint head = RING(instance, RING_HEAD), count = RING(instance, RING_COUNT);
    uint wanted = job.queue_stride > 0u ? deliver(instance) : 0u;
    if (job.domain == DOMAIN_PARTICLE) return uvec2(head, count);
    if (job.domain == DOMAIN_ELEMENT) return uvec2(0u, job.elements);
    if (job.queue_stride == 0u) wanted = state_words[instance * job.state_words + job.count_word];
    return uvec2((head + count) % RING(instance, RING_SLOTS), spawn(instance, wanted));
}

// Returns the padded size.
uint write_dispatch(uint at, uint groups) {
    uvec2 size = dispatch_size(groups);
    control_words[at] = size.x;
    control_words[at + 1u] = size.y;
    control_words[at + 2u] = 1u;
    return size.x * size.y;
}

void main() {
    uvec2 share = lane_share(job.instances);
    uint groups = 0u;
    for (uint instance = share.x; instance < share.y; ++instance) {
        uvec2 span = find_span(instance);
        SPAN(instance, SPAN_SLOT) = span.x;
        SPAN(instance, SPAN_COUNT) = span.y;
        groups += span_groups(instance);
    }
    uint total;
    uint first = sum_before(groups, total);
    for (uint instance = share.x; instance < share.y; ++instance) {
        SPAN(instance, SPAN_FIRST_GROUP) = first;
        first += span_groups(instance);
    }
    if (gl_LocalInvocationID.x != 0u) return;
    uint padded = write_dispatch(CONTROL_KERNEL, total);
    write_dispatch(CONTROL_EXPAND, (padded + PAGE_LANES - 1u) / PAGE_LANES);
    control_words[CONTROL_GROUPS] = total;
    control_words[CONTROL_PADDED_GROUPS] = padded;
    for (uint draw = 0u; draw < job.renderers; ++draw) control_words[CONTROL_DRAWS + draw * 4u + 1u] = total;
}
