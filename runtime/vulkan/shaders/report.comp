#version 450
#extension GL_GOOGLE_include_directive : require
// Copies rings, boxes or queues for the host, a stride to each work group, and empties the queues.
#include "work_group.glsl"

layout(std430, set = 3, binding = 0) writeonly buffer Report { uint report_words[]; };

const uint REPORT_RING = 0u, REPORT_QUEUE = 2u;

layout(push_constant) uniform ReportConstants {
    uint kind;
    uint from;
    uint to;
    uint stride;
    uint words;
    uint event_words;
} job;

void main() {
    uint lane = gl_LocalInvocationID.x, offset = gl_WorkGroupID.x * job.stride, from = job.from + offset;
    uint words = min(job.stride, job.words - offset);
    if (job.kind == REPORT_QUEUE) words = min(words, QUEUE_WORDS + inbox_words[from + QUEUE_EVENTS] * job.event_words);
    for (uint i = lane; i < words; i += PAGE_LANES) {
        report_words[job.to + offset + i] = job.kind == REPORT_RING ? ring_words[from + i] : inbox_words[from + i];
    }
    memoryBarrierBuffer();
    barrier();
    if (job.kind == REPORT_QUEUE && lane == 0u) inbox_words[from + QUEUE_EVENTS] = inbox_words[from + QUEUE_BIRTHS] = 0u;
}
