#version 450
#extension GL_GOOGLE_include_directive : require
// One lane a particle. Closes the gaps that the dead leave, in two runs: out to the scratch buffer, then back.
// After a pass over all particles the old move towards the young, since it is mostly the old that die.
#include "primitive.glsl"

void main() {
    uint index = GROUP_INDEX, lane = gl_LocalInvocationID.x;
    Group group = load_group(index);
    uint removed = SPAN(group.instance, SPAN_REMOVED);
    if (!in_use(group, lane) || removed == 0u) return;
    uint in_group = marked_before(index, group, lane);
    if (marked_before(index, group, lane + 1u) != in_group) return;

    uint older_dead = control_words[job.ranks_at + index] + in_group, slots = job.ring_pages * PAGE_LANES;
    uint shift = job.domain == DOMAIN_PARTICLE ? removed - older_dead : (slots - older_dead) % slots;
    if (shift == 0u) return;
    uint first_page = group.instance * job.ring_pages;
    uint slot = ((group.page - first_page) * PAGE_LANES + lane + shift) % slots;
    uint from = page_address(group.page, lane, job.particle_words);
    uint to = page_address(first_page + slot / PAGE_LANES, slot % PAGE_LANES, job.particle_words);
    for (uint row = 0u; row < job.particle_words * PAGE_LANES; row += PAGE_LANES) {
        if (job.phase == 0u) {
            scratch_words[from + row] = particle_words[from + row];
        } else {
            particle_words[to + row] = scratch_words[from + row];
        }
    }
}
