#version 450
#extension GL_GOOGLE_include_directive : require
// One lane a group. Writes the page table from the spans, and clears the marks.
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

uvec4 describe(uint index) {
    if (index >= control_words[CONTROL_GROUPS]) return uvec4(0u, job.spare_page, 0u, 0u);
    uint instance = find_instance(index), nth = index - SPAN(instance, SPAN_FIRST_GROUP);
    uint slot = SPAN(instance, SPAN_SLOT), skipped = slot % PAGE_LANES;
    uint element = nth * PAGE_LANES - skipped;
    uint lanes = (nth == 0u ? skipped : 0u) | min(SPAN(instance, SPAN_COUNT) - element, PAGE_LANES) << 8;
    uint page = job.domain == DOMAIN_ELEMENT ? 0u : (slot / PAGE_LANES + nth) % job.ring_pages;
    return uvec4(instance, instance * job.ring_pages + page, lanes, job.first_element + element);
}

void main() {
    uint index = GROUP_INDEX * PAGE_LANES + gl_LocalInvocationID.x;
    if (index >= control_words[CONTROL_PADDED_GROUPS]) return;
    uvec4 group = describe(index);
    for (uint word = 0u; word < 4u; ++word) group_words[index * 4u + word] = group[word];
    mark_words[index * 2u] = mark_words[index * 2u + 1u] = 0u;
}
