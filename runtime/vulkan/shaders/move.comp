#version 450
#extension GL_GOOGLE_include_directive : require
// One work group a listed page. Closes the gaps that the dead leave, in two runs: out to the scratch buffer, then back.
#include "primitive.glsl"
#include "moves.glsl"

const uint OUT = 0u;

void move(uint entry, uint lane) {
    uvec2 survivors = uvec2(MOVE(entry, MOVE_LANES), MOVE(entry, MOVE_LANES + 1u));
    if (((lane < 32u ? survivors.x : survivors.y) >> (lane & 31u) & 1u) == 0u) return;
    uint page = MOVE(entry, MOVE_PAGE), from = page_address(page, lane, job.particle_words);
    uint end = job.particle_words * PAGE_LANES;
    if (job.phase == OUT) {
        for (uint row = 0u; row < end; row += PAGE_LANES) scratch_words[from + row] = particle_words[from + row];
        return;
    }
    uint slot = MOVE(entry, MOVE_SLOT) + count_lanes(survivors & lanes_below(lane));
    uint to = page_address(ring_page(page / job.ring_pages, slot / PAGE_LANES), slot % PAGE_LANES, job.particle_words);
    for (uint row = 0u; row < end; row += PAGE_LANES) particle_words[to + row] = scratch_words[from + row];
}

void main() {
    uint count = MOVES(job.turn, MOVES_COUNT);
    for (uint entry = gl_WorkGroupID.x; entry < count; entry += gl_NumWorkGroups.x) move(entry, gl_LocalInvocationID.x);
}
