#version 450
#extension GL_GOOGLE_include_directive : require
// Takes a vector from stored positions. The constants are a Shift; see core/simulation.h.
#include "work_group.glsl"

layout(push_constant) uniform Shift {
    vec3 by;
    uint in_inbox;
    uint first;
    uint count;
    uint page_stride;
    uint lane_stride;
    uint axis_stride;
} job;

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < job.count; i += gl_NumWorkGroups.x * PAGE_LANES) {
        for (uint axis = 0u; axis < 3u; ++axis) {
            uint at = job.first + i / PAGE_LANES * job.page_stride + i % PAGE_LANES * job.lane_stride + axis * job.axis_stride;
            if (job.in_inbox != 0u) {
                inbox_words[at] = floatBitsToUint(uintBitsToFloat(inbox_words[at]) - job.by[axis]);
            } else {
                particle_words[at] = floatBitsToUint(uintBitsToFloat(particle_words[at]) - job.by[axis]);
            }
        }
    }
}
