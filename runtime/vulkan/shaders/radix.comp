#version 450
#extension GL_GOOGLE_include_directive : require
// Sorts the newborns by one byte of their keys, in three runs, from one pair of rows to the other. `turn` is the byte.
#include "sort.glsl"

const uint COUNT = 0u, SUM_BLOCKS = 1u, SCATTER = 2u;
const uint DIGITS = 256u;

#define TOTAL(digit) SUM(digit)
#define TALLY(digit, block) SUM(DIGITS + (digit) * HEADER(HEADER_BLOCKS) + (block))

shared uint places[DIGITS];
// For each digit, a bit for each lane that has it.
shared uint peers[2u * DIGITS];

uint source_row() {
    return job.sorted_row + (job.turn & 1u) * 2u;
}

uint digit_of(uint key) {
    return key >> 8u * job.turn & DIGITS - 1u;
}

void count(uint block, uint lane) {
    for (uint digit = lane; digit < DIGITS; digit += PAGE_LANES) places[digit] = 0u;
    barrier();
    uint end = min((block + 1u) * BLOCK_ENTRIES, HEADER(HEADER_NEWBORNS));
    for (uint entry = block * BLOCK_ENTRIES + lane; entry < end; entry += PAGE_LANES) {
        atomicAdd(places[digit_of(ROW(source_row() + 1u, entry))], 1u);
    }
    barrier();
    for (uint digit = lane; digit < DIGITS; digit += PAGE_LANES) TALLY(digit, block) = places[digit];
}

// One work group a digit.
void sum_blocks(uint digit) {
    uvec2 share = lane_share(HEADER(HEADER_BLOCKS));
    uint own = 0u, total;
    for (uint block = share.x; block < share.y; ++block) own += TALLY(digit, block);
    uint before = sum_before(own, total);
    for (uint block = share.x; block < share.y; ++block) {
        own = TALLY(digit, block);
        TALLY(digit, block) = before;
        before += own;
    }
    if (gl_LocalInvocationID.x == 0u) TOTAL(digit) = total;
}

void find_places(uint block) {
    uvec2 share = lane_share(DIGITS);
    uint own = 0u, total;
    for (uint digit = share.x; digit < share.y; ++digit) own += TOTAL(digit);
    uint before = sum_before(own, total);
    for (uint digit = share.x; digit < share.y; ++digit) {
        places[digit] = before + TALLY(digit, block);
        peers[2u * digit] = peers[2u * digit + 1u] = 0u;
        before += TOTAL(digit);
    }
}

void scatter(uint block, uint lane) {
    find_places(block);
    uint end = min((block + 1u) * BLOCK_ENTRIES, HEADER(HEADER_NEWBORNS));
    uint from = source_row(), to = job.sorted_row + (~job.turn & 1u) * 2u, bit = 1u << (lane & 31u);
    for (uint first = block * BLOCK_ENTRIES; first < end; first += PAGE_LANES) {
        bool is_used = first + lane < end;
        uint key = is_used ? ROW(from + 1u, first + lane) : 0u, digit = digit_of(key);
        barrier();
        if (is_used) atomicOr(peers[2u * digit + (lane >> 5)], bit);
        barrier();
        uint low = peers[2u * digit], high = peers[2u * digit + 1u], place = places[digit];
        uint rank = lane < 32u ? bitCount(low & bit - 1u) : bitCount(low) + bitCount(high & bit - 1u);
        barrier();
        if (is_used) {
            ROW(to, place + rank) = ROW(from, first + lane);
            ROW(to + 1u, place + rank) = key;
        }
        if (is_used && rank == 0u) {
            places[digit] = place + bitCount(low) + bitCount(high);
            peers[2u * digit] = peers[2u * digit + 1u] = 0u;
        }
    }
}

void main() {
    if (job.phase == SUM_BLOCKS) {
        if (HEADER(HEADER_BLOCKS) > 0u) sum_blocks(gl_WorkGroupID.x);
    } else if (GROUP_INDEX < HEADER(HEADER_BLOCKS)) {
        if (job.phase == COUNT) count(GROUP_INDEX, gl_LocalInvocationID.x);
        if (job.phase == SCATTER) scatter(GROUP_INDEX, gl_LocalInvocationID.x);
    }
}
