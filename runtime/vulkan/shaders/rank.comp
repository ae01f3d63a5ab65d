#version 450
#extension GL_GOOGLE_include_directive : require
// One team of lanes for each tile of an instance's pages. Counts the dead, shortens the ring, and lists the pages that
// have to move. Where there are several tiles, an earlier run counts the dead of each.
// After a pass over all particles the old move towards the young, since it is mostly the old that die.
#include "primitive.glsl"
#include "moves.glsl"

const uint TALLY = 0u;

#define TILE_TALLY(tile) control_words[job.tallies_at + instance * gl_NumWorkGroups.x + (tile)]

uint instance;
Span span;

// Of the nth page of the span.
void load_page(uint nth, out uvec2 dead, out uvec2 survivors) {
    uint at = 2u * (span.first_group + nth);
    uvec2 lanes = lanes_in_use(span, nth), used = lanes_below(lanes.y) & ~lanes_below(lanes.x);
    dead = uvec2(mark_words[at], mark_words[at + 1u]) & used;
    survivors = used & ~dead;
}

// `before` of the span's `removed` are in earlier pages.
bool has_to_move(uvec2 dead, uvec2 survivors, uint before, uint removed) {
    if (survivors == uvec2(0u)) return false;
    uint first = survivors.x != 0u ? findLSB(survivors.x) : 32 + findLSB(survivors.y);
    uint last = survivors.y != 0u ? 32 + findMSB(survivors.y) : findMSB(survivors.x);
    bool to_young = job.domain == DOMAIN_PARTICLE;
    return before + count_lanes(dead & lanes_below(to_young ? first : last)) != (to_young ? removed : 0u);
}

// The list's order depends on timing, but no two entries touch the same particle.
void list_moves(uvec2 pages, uint before, uint removed) {
    uvec2 dead, survivors;
    uint count = 0u;
    for (uint nth = pages.x, seen = before; nth < pages.y; ++nth) {
        load_page(nth, dead, survivors);
        count += uint(has_to_move(dead, survivors, seen, removed));
        seen += count_lanes(dead);
    }
    if (count == 0u) return;
    uint entry = atomicAdd(MOVES(job.turn, MOVES_COUNT), count);
    atomicMax(MOVES(job.turn, 0u), min(entry + count, MOST_MOVING_GROUPS));
    uint first_page = span.slot / PAGE_LANES, gap = job.domain == DOMAIN_PARTICLE ? removed : 0u;
    for (uint nth = pages.x; nth < pages.y; ++nth) {
        load_page(nth, dead, survivors);
        if (has_to_move(dead, survivors, before, removed)) {
            uint slot = (first_page + nth) * PAGE_LANES + lanes_in_use(span, nth).x + gap - before;
            MOVE(entry, MOVE_PAGE) = ring_page(instance, first_page + nth);
            MOVE(entry, MOVE_LANES) = survivors.x;
            MOVE(entry, MOVE_LANES + 1u) = survivors.y;
            MOVE(entry, MOVE_SLOT) = slot % (job.ring_pages * PAGE_LANES);
            ++entry;
        }
        before += count_lanes(dead);
    }
}

// The dead of the tiles before this one, and of all.
uvec2 sum_tiles() {
    uvec2 own = uvec2(0u), total;
    for (uint tile = gl_LocalInvocationID.x; tile < gl_NumWorkGroups.x; tile += LANES) {
        own += uvec2(tile < gl_WorkGroupID.x, 1u) * TILE_TALLY(tile);
    }
    barrier();
    sum_before(own, total);
    return total;
}

void main() {
    uint lane = gl_LocalInvocationID.x, member = lane & job.team - 1u, tile = gl_WorkGroupID.x;
    instance = (gl_WorkGroupID.y * LANES + lane) / job.team;
    span = instance < job.instances ? load_span(instance) : Span(0u, 0u, 0u);
    uint first = min(tile * job.tile_pages, group_count(span)), count = min(group_count(span) - first, job.tile_pages);
    uvec2 pages = first + min(uvec2(member, member + 1u) * ((count + job.team - 1u) / job.team), count);

    uvec2 dead, survivors, total;
    uint own = 0u;
    for (uint nth = pages.x; nth < pages.y; ++nth) {
        load_page(nth, dead, survivors);
        own += count_lanes(dead);
    }
    uint before = sum_before_in_team(uvec2(own, 0u), job.team, total).x, removed = total.x;
    if (job.phase == TALLY) {
        if (lane == 0u) TILE_TALLY(tile) = removed;
        return;
    }
    if (gl_NumWorkGroups.x > 1u) {
        total = sum_tiles();
        before += total.x;
        removed = total.y;
    }
    if (gl_WorkGroupID.xy == uvec2(0u) && lane < 4u) MOVES(1u - job.turn, lane) = uint(lane == 1u || lane == 2u);
    bool to_young = job.domain == DOMAIN_PARTICLE;
    if (to_young ? before < removed : before + own > 0u) list_moves(pages, before, removed);
    if (removed == 0u || member != 0u || tile != 0u) return;
    RING(instance, RING_COUNT) -= removed;
    if (to_young) RING(instance, RING_HEAD) = (span.slot + removed) % (job.ring_pages * PAGE_LANES);
}
