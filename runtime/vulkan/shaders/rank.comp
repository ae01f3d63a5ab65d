#version 450
#extension GL_GOOGLE_include_directive : require
// One work group an instance. Counts the marks before each group, and shortens the ring.
#include "primitive.glsl"

uint marked_in(uint index) {
    Group group = load_group(index);
    return marked_before(index, group, group.end_lane);
}

void main() {
    uint instance = gl_WorkGroupID.x;
    uvec2 share = lane_share(span_groups(instance)) + SPAN(instance, SPAN_FIRST_GROUP);
    uint marked = 0u;
    for (uint index = share.x; index < share.y; ++index) marked += marked_in(index);
    uint removed;
    uint before = sum_before(marked, removed);
    for (uint index = share.x; index < share.y; ++index) {
        control_words[job.ranks_at + index] = before;
        before += marked_in(index);
    }
    if (gl_LocalInvocationID.x != 0u) return;
    SPAN(instance, SPAN_REMOVED) = removed;
    if (removed == 0u) return;
    RING(instance, RING_COUNT) -= removed;
    if (job.domain == DOMAIN_PARTICLE) {
        RING(instance, RING_HEAD) = (RING(instance, RING_HEAD) + removed) % RING(instance, RING_SLOTS);
    }
}
