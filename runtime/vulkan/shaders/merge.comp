#version 450
#extension GL_GOOGLE_include_directive : require
// The rest of an incremental sort. The sorted newborns go straight to their places among the survivors, and some
// passes of a sorting network improve the whole.
#include "sort.glsl"

const uint FIND_GAPS = 0u, MERGE = 1u, NETWORK = 2u, REMEMBER = 3u, SEE_INSTANCES = 4u;

// How many come before a value. Even in a row that is not quite sorted, a larger value never comes out earlier.
uint find_gap(uint row, uint count, uint value) {
    uint low = 0u, high = count;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (ROW(row, middle) <= value) low = middle + 1u; else high = middle;
    }
    return low;
}

void place(uint row, uint index, uint entry) {
    ROW(ROW_ITEMS, entry) = ROW(row, index);
    ROW(ROW_KEYS, entry) = ROW(row + 1u, index);
}

// One pass of Batcher's odd-even merge sort. None leaves the list in worse order than it found it.
void compare(uint low, uint count) {
    if (count < 2u) return;
    uint stages = uint(findMSB(count - 1u)) + 1u, turn = job.turn % (stages * (stages + 1u) / 2u), stage = 0u;
    while (turn > stage) turn -= ++stage;
    uint run = 1u << stage, reach = run >> turn, first = reach % run, high = low + reach;
    if (low < first || (low - first & reach) != 0u || high >= count || (low ^ high) >= 2u * run) return;
    uint key = ROW(ROW_KEYS, low), item = ROW(ROW_ITEMS, low);
    if (key <= ROW(ROW_KEYS, high)) return;
    place(ROW_ITEMS, high, low);
    ROW(ROW_ITEMS, high) = item;
    ROW(ROW_KEYS, high) = key;
}

void main() {
    uint index = GROUP_INDEX * PAGE_LANES + gl_LocalInvocationID.x;
    uint survivors = HEADER(HEADER_SURVIVORS), newborns = HEADER(HEADER_NEWBORNS);
    if (job.phase == FIND_GAPS && index < newborns) {
        ROW(ROW_GAPS, index) = find_gap(ROW_SURVIVORS + 1u, survivors, ROW(ROW_NEWBORNS + 1u, index));
    }
    if (job.phase == MERGE && index < newborns) place(ROW_NEWBORNS, index, index + ROW(ROW_GAPS, index));
    if (job.phase == MERGE && index < survivors) {
        place(ROW_SURVIVORS, index, index + find_gap(ROW_GAPS, newborns, index));
    }
    if (job.phase == NETWORK) compare(index, survivors + newborns);
    if (job.phase == REMEMBER && index < survivors + newborns) {
        ROW(ROW_REMEMBERED, index) = instance_of(ROW(ROW_ITEMS, index));
        ROW(ROW_REMEMBERED + 1u, index) = word_of(ROW(ROW_ITEMS, index), job.key_word);
    }
    if (job.phase == SEE_INSTANCES && index < job.instances) {
        // All of an instance that was culled are newborns when it comes back.
        SEEN(index, 0u) = SPAN(index, SPAN_COUNT) > 0u ? RING(index, RING_EPOCH) : 0u;
        SEEN(index, 1u) = RING(index, RING_BORN);
    }
}
