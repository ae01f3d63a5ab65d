// What the sorts share. SortConstants and the header are mirrored in sort_layout.h.
#include "work_group.glsl"
#include "rpfx/order.glsl"

const uint SORT_BIRTH = 0u, SORT_DEPTH = 1u, SORT_INCREMENTAL = 2u, SORT_STRIPS = 3u;

layout(push_constant) uniform SortConstants {
    vec3 eye;
    uint kind;
    vec3 forward;
    uint phase;
    uint list_at;
    uint row_words;
    uint sums_at;
    uint seen_at;
    uint sorted_row;
    uint turn;
    uint instances;
    uint record_words;
    uint particle_words;
    uint key_word;
    int motion_word;
    uint is_local;
    uint spans_at;
    uint renderers;
} job;

// The radix sort takes the newborns, which for all but an incremental sort are all that live.
const uint HEADER_SURVIVORS = 2u, HEADER_NEWBORNS = 3u, HEADER_PAGES_DISPATCH = 4u, HEADER_PAGES = 7u,
           HEADER_BLOCKS_DISPATCH = 8u, HEADER_BLOCKS = 11u, HEADER_DRAWS = 16u;
const uint BLOCK_ENTRIES = 1024u;

// An incremental sort's own rows. Each of the first two has its keys in the next, and the last its ids.
const uint ROW_SURVIVORS = 2u, ROW_NEWBORNS = 4u, ROW_GAPS = 6u, ROW_REMEMBERED = 8u;

#define HEADER(word) order_words[job.list_at + (word)]
#define ROW(row, entry) order_words[job.list_at + ORDER_HEADER_WORDS + (row) * job.row_words + (entry)]
#define SUM(index) order_words[job.sums_at + (index)]
// An instance's epoch, then its number of births, when it was last sorted.
#define SEEN(instance, word) order_words[job.seen_at + 2u * (instance) + (word)]

uint instance_of(uint item) {
    return load_group(item / PAGE_LANES).instance;
}

uint word_of(uint item, uint word) {
    uint address = page_address(load_group(item / PAGE_LANES).page, item % PAGE_LANES, job.particle_words);
    return particle_words[address + word * PAGE_LANES];
}

vec3 vector_of(uint item, uint word) {
    return uintBitsToFloat(uvec3(word_of(item, word), word_of(item, word + 1u), word_of(item, word + 2u)));
}

// One work group. Turns each page's pair of sums into those of the pages before it, and returns the totals.
uvec2 sum_pages() {
    uvec2 share = lane_share(HEADER(HEADER_PAGES)), own = uvec2(0u), total;
    for (uint page = share.x; page < share.y; ++page) own = add(own, uvec2(SUM(2u * page), SUM(2u * page + 1u)));
    uvec2 before = sum_before(own, total);
    for (uint page = share.x; page < share.y; ++page) {
        own = uvec2(SUM(2u * page), SUM(2u * page + 1u));
        SUM(2u * page) = before.x;
        SUM(2u * page + 1u) = before.y;
        before = add(before, own);
    }
    return total;
}
