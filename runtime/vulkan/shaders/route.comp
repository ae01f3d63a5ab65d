#version 450
#extension GL_GOOGLE_include_directive : require
// Takes events from the outbox to a queue, in order, in three runs. A tally counts events, and the births they ask for.
#include "primitive.glsl"

const uint TALLY_GROUPS = 0u, SUM_GROUPS = 1u, COPY = 2u;

uvec2 load_tally(uint index) {
    return uvec2(control_words[job.tallies_at + 2u * index], control_words[job.tallies_at + 2u * index + 1u]);
}

void store_tally(uint index, uvec2 tally) {
    control_words[job.tallies_at + 2u * index] = tally.x;
    control_words[job.tallies_at + 2u * index + 1u] = tally.y;
}

// One work group an instance. Turns each group's tally into that of all before it, those already waiting included.
void sum_groups(uint instance) {
    if (gl_LocalInvocationID.x == 0u) refresh_queue(instance);
    Span span = load_span(instance);
    uvec2 share = lane_share(group_count(span)) + span.first_group, waiting = uvec2(0u), total;
    if (gl_LocalInvocationID.x == 0u) waiting = uvec2(QUEUE(instance, QUEUE_EVENTS), QUEUE(instance, QUEUE_BIRTHS));
    uvec2 own = waiting;
    for (uint index = share.x; index < share.y; ++index) own = add(own, load_tally(index));
    uvec2 before = add(sum_before(own, total), waiting);
    for (uint index = share.x; index < share.y; ++index) {
        uvec2 tally = load_tally(index);
        store_tally(index, before);
        before = add(before, tally);
    }
    if (gl_LocalInvocationID.x != 0u) return;
    QUEUE(instance, QUEUE_EVENTS) = min(total.x, job.queue_capacity);
    QUEUE(instance, QUEUE_BIRTHS) = total.y;
}

// One lane a particle.
void tally_or_copy(uint index, uint lane) {
    Group group = load_group(index);
    uint from = page_address(index, lane, job.outbox_words) + job.event_row * PAGE_LANES;
    uint births = in_use(group, lane) ? min(outbox_words[from], MOST_BIRTHS) : 0u;
    uvec2 total, before = sum_before(uvec2(min(births, 1u), births), total);
    if (job.phase == TALLY_GROUPS && lane == 0u) store_tally(index, total);
    if (job.phase == TALLY_GROUPS || births == 0u) return;
    before = add(before, load_tally(index));
    if (before.x >= job.queue_capacity) return;
    uint to = QUEUE_WORDS + before.x * job.event_words;
    QUEUE(group.instance, to) = before.y;
    for (uint word = 1u; word < job.event_words; ++word) {
        QUEUE(group.instance, to + word) = outbox_words[from + word * PAGE_LANES];
    }
}

void main() {
    if (job.phase == SUM_GROUPS) {
        sum_groups(gl_WorkGroupID.x);
    } else {
        tally_or_copy(GROUP_INDEX, gl_LocalInvocationID.x);
    }
}
