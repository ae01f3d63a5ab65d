#version 450
#extension GL_GOOGLE_include_directive : require
// One work group. Finds each instance's span, spawning if the pass asks, and sizes the dispatches and draws.
// It writes a short page table too.
#define LANES 128u
#include "primitive.glsl"
#include "boxes.glsl"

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
    uint births = min(wanted, (job.capacity - min(RING(instance, RING_COUNT), job.capacity)) / job.brood);
    uint granted = births * job.brood;
    RING(instance, RING_DROPPED) += min(wanted - births, ~RING(instance, RING_DROPPED) / job.brood) * job.brood;
    RING(instance, RING_FIRST_ID) = RING(instance, RING_BORN);
    RING(instance, RING_BORN) += granted;
    RING(instance, RING_COUNT) += granted;
    return granted;
}

// As Cameras::can_see().
bool is_seen(uint instance) {
    uint box = job.boxes_at + instance * BOX_WORDS;
    if (inbox_words[box] == 0u) return false;
    vec3 lowest = record_vector(instance * job.record_words + RECORD_ORIGIN), highest = lowest;
    for (uint axis = 0u; axis < 3u; ++axis) {
        lowest[axis] -= bound_of_key(inbox_words[box + axis]);
        highest[axis] += bound_of_key(inbox_words[box + 3u + axis]);
    }
    uint blind = 0u;
    for (uint side = 0u; side < 4u * job.cameras; ++side) {
        uint at = job.planes_at + 4u * side;
        vec4 plane = uintBitsToFloat(uvec4(inbox_words[at], inbox_words[at + 1u], inbox_words[at + 2u], inbox_words[at + 3u]));
        if (dot(plane.xyz, mix(lowest, highest, greaterThan(plane.xyz, vec3(0.0)))) + plane.w < 0.0) blind |= 1u << side / 4u;
    }
    return bitCount(blind) < job.cameras;
}

// The first slot and the length.
uvec2 find_span(uint instance) {
    uint record = instance * job.record_words;
    uint flags = instance_words[record + RECORD_FLAGS] & (job.wanted_flag | job.unwanted_flags);
    if (flags != job.wanted_flag || job.cameras > 0u && !is_seen(instance)) return uvec2(0u);
    refresh_ring(instance, instance_words[record + RECORD_EPOCH]);
    uint head = RING(instance, RING_HEAD), count = RING(instance, RING_COUNT);
    uint wanted = job.queue_stride > 0u ? deliver(instance) : 0u;
    if (job.domain != DOMAIN_BIRTH) return uvec2(head, count);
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

shared Span spans[LANES];

// The lanes form a team for each of the instances whose spans they have just found.
void list_groups(uint first_instance, uint instances) {
    uint team = LANES >> findMSB(2u * instances - 1u), nth_instance = gl_LocalInvocationID.x / team;
    Span span = spans[nth_instance];
    for (uint nth = gl_LocalInvocationID.x % team; nth < group_count(span); nth += team) {
        store_group(span.first_group + nth, describe_group(first_instance + nth_instance, span, nth));
    }
}

void main() {
    uint total = 0u;
    for (uint first = 0u; first < job.instances; first += LANES) {
        uint instance = first + gl_LocalInvocationID.x, groups;
        uvec2 found = instance < job.instances ? find_span(instance) : uvec2(0u);
        Span span = Span(0u, found.x, found.y);
        span.first_group = total + sum_before(group_count(span), groups);
        total += groups;
        spans[gl_LocalInvocationID.x] = span;
        if (instance < job.instances) {
            SPAN(instance, SPAN_FIRST_GROUP) = span.first_group;
            SPAN(instance, SPAN_SLOT) = span.slot;
            SPAN(instance, SPAN_COUNT) = span.count;
        }
        barrier();
        if (job.plan_lists != 0u) list_groups(first, min(job.instances - first, LANES));
    }
    if (gl_LocalInvocationID.x != 0u) return;
    uint padded = write_dispatch(CONTROL_KERNEL, total);
    write_dispatch(CONTROL_EXPAND, (padded + PAGE_LANES - 1u) / PAGE_LANES);
    control_words[CONTROL_GROUPS] = total;
    control_words[CONTROL_PADDED_GROUPS] = padded;
    for (uint draw = 0u; draw < job.renderers; ++draw) control_words[CONTROL_DRAWS + draw * 4u + 1u] = total;
}
