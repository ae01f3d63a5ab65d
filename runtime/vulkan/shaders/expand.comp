#version 450
#extension GL_GOOGLE_include_directive : require
// One lane a group. Writes a page table that is too long for the plan to write.
#include "primitive.glsl"

// The last instance whose span starts at or before the group, which passes over those that have no groups.
uint find_instance(uint index) {
    uint low = 0u, high = job.instances;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (SPAN(middle, SPAN_FIRST_GROUP) <= index) low = middle; else high = middle;
    }
    return low;
}

void main() {
    uint index = GROUP_INDEX * PAGE_LANES + gl_LocalInvocationID.x;
    if (index >= control_words[CONTROL_PADDED_GROUPS]) return;
    uvec4 group = uvec4(0u, job.spare_page, 0u, 0u);
    if (index < control_words[CONTROL_GROUPS]) {
        uint instance = find_instance(index);
        Span span = load_span(instance);
        group = describe_group(instance, span, index - span.first_group);
    }
    store_group(index, group);
}
