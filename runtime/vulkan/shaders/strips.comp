#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the ends of each sorted entry's strip, and how far along the strips it is, in three runs.
#include "sort.glsl"

const uint MEASURE = 0u, SUM_PAGES = 1u, ADD_SUMS = 2u;

bool same_strip(uint a, uint b) {
    return ROW(ROW_KEYS, a) == ROW(ROW_KEYS, b) && instance_of(ROW(ROW_ITEMS, a)) == instance_of(ROW(ROW_ITEMS, b));
}

// How many more of an entry's strip lie to one side of it, where there are `room` entries.
uint reach(uint entry, int side, uint room) {
    uint low = 0u;
    while (low < room) {
        uint middle = (low + room + 1u) / 2u;
        if (same_strip(entry, entry + uint(side) * middle)) low = middle; else room = middle - 1u;
    }
    return low;
}

void measure(uint page, uint entry, uint count) {
    uint way = 0u, total;
    if (entry < count) {
        uint item = ROW(ROW_ITEMS, entry), older = reach(entry, -1, entry);
        ROW(ROW_FIRST, entry) = entry - older;
        ROW(ROW_LAST, entry) = entry + reach(entry, 1, count - 1u - entry);
        ROW(ROW_ENTRIES, item) = entry;
        float metres = distance(vector_of(item, 0u), vector_of(ROW(ROW_ITEMS, entry - min(older, 1u)), 0u));
        way = uint(metres < 4096.0 ? metres * WAY_UNITS_PER_METRE + 0.5 : 16777216.0);
    }
    way += sum_before(way, total);
    ROW(ROW_WAY, entry) = way;
    if (entry % PAGE_LANES < 2u) SUM(2u * page + entry % PAGE_LANES) = total;
}

void main() {
    uint entry = GROUP_INDEX * PAGE_LANES + gl_LocalInvocationID.x;
    if (job.phase == SUM_PAGES) {
        sum_pages();
    } else if (GROUP_INDEX < HEADER(HEADER_PAGES)) {
        if (job.phase == MEASURE) measure(GROUP_INDEX, entry, HEADER(ORDER_COUNT));
        if (job.phase == ADD_SUMS) ROW(ROW_WAY, entry) += SUM(2u * GROUP_INDEX);
    }
}
