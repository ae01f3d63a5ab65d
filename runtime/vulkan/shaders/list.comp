#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the newborns with their keys, and those of the last frame's list that still live, in four runs.
#include "sort.glsl"

const uint BEGIN = 0u, FIND = 1u, SUM_PAGES = 2u, GATHER = 3u;
const uint NONE = ~0u;

// The number of groups follows the dispatch.
void write_dispatch(uint at, uint groups) {
    uvec4 words = uvec4(dispatch_size(groups), 1u, groups);
    for (uint word = 0u; word < 4u; ++word) HEADER(at + word) = words[word];
}

// The farthest has the smallest.
uint key_of(uint item) {
    if (job.kind == SORT_STRIPS) return word_of(item, job.key_word);
    uint record = instance_of(item) * job.record_words, pose = record + RECORD_POSE_END;
    vec3 slope = job.forward, origin = record_vector(record + RECORD_ORIGIN) - job.eye;
    if (job.is_local != 0u) {
        vec3 axis = record_vector(pose + 4u), once = cross(axis, slope);
        slope += 2.0 * (cross(axis, once) - uintBitsToFloat(instance_words[pose + 7u]) * once);
        slope *= uintBitsToFloat(instance_words[pose + 3u]);
        origin += record_vector(pose);
    }
    float depth = dot(slope, vector_of(item, 0u)) + dot(job.forward, origin);
    float rewind = uintBitsToFloat(instance_words[record + RECORD_REWIND]);
    if (job.motion_word >= 0 && rewind > 0.0) depth -= dot(slope, vector_of(item, uint(job.motion_word))) * rewind;
    uint bits = floatBitsToUint(depth);
    return bits ^ (bits >> 31) - 1u >> 1;
}

// Ids rise by one or more from each particle to the next, which leaves few places to look.
uint find_survivor(uint entry) {
    if (job.kind != SORT_INCREMENTAL || entry >= HEADER(ORDER_COUNT)) return NONE;
    uint instance = ROW(ROW_REMEMBERED, entry), id = ROW(ROW_REMEMBERED + 1u, entry);
    if (instance >= job.instances) return NONE;
    uint count = SPAN(instance, SPAN_COUNT);
    if (count == 0u || SEEN(instance, 0u) != RING(instance, RING_EPOCH)) return NONE;
    uint first = SPAN(instance, SPAN_FIRST_GROUP) * PAGE_LANES + SPAN(instance, SPAN_SLOT) % PAGE_LANES;
    uint oldest = word_of(first, job.key_word), wanted = id - oldest;
    uint span = word_of(first + count - 1u, job.key_word) - oldest;
    if (wanted > span) return NONE;
    uint low = count - 1u - min(span - wanted, count - 1u), high = min(wanted, count - 1u);
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (word_of(first + middle, job.key_word) - oldest < wanted) low = middle + 1u; else high = middle;
    }
    return word_of(first + low, job.key_word) == id ? first + low : NONE;
}

bool is_newborn(uint item) {
    if (item / PAGE_LANES >= control_words[CONTROL_GROUPS]) return false;
    Group group = load_group(item / PAGE_LANES);
    if (!in_use(group, item % PAGE_LANES)) return false;
    if (job.kind != SORT_INCREMENTAL || SEEN(group.instance, 0u) != RING(group.instance, RING_EPOCH)) return true;
    uint born = SEEN(group.instance, 1u);
    return word_of(item, job.key_word) - born < RING(group.instance, RING_BORN) - born;
}

// A lane looks at one entry of the old list and at one item.
void find_or_gather(uint page, uint index) {
    bool newborn = is_newborn(index);
    uint survivor = NONE;
    if (job.kind == SORT_INCREMENTAL) survivor = job.phase == FIND ? find_survivor(index) : ROW(ROW_ITEMS, index);
    uvec2 total, before = sum_before(uvec2(survivor != NONE, newborn), total);
    if (job.phase == FIND) {
        if (job.kind == SORT_INCREMENTAL) ROW(ROW_ITEMS, index) = survivor;
        if (index % PAGE_LANES < 2u) SUM(2u * page + index % PAGE_LANES) = total[index % PAGE_LANES];
        return;
    }
    before += uvec2(SUM(2u * page), SUM(2u * page + 1u));
    if (survivor != NONE) {
        ROW(ROW_SURVIVORS, before.x) = survivor;
        ROW(ROW_SURVIVORS + 1u, before.x) = key_of(survivor);
    }
    if (!newborn) return;
    ROW(job.sorted_row, before.y) = index;
    if (job.kind != SORT_BIRTH) ROW(job.sorted_row + 1u, before.y) = key_of(index);
}

void size_the_rest(uvec2 total) {
    // Only a damaged asset, whose ids repeat, can have more.
    total.x = min(total.x, HEADER(HEADER_PAGES) * PAGE_LANES - total.y);
    uint count = total.x + total.y;
    HEADER(ORDER_COUNT) = count;
    HEADER(HEADER_SURVIVORS) = total.x;
    HEADER(HEADER_NEWBORNS) = total.y;
    write_dispatch(HEADER_BLOCKS_DISPATCH, (total.y + BLOCK_ENTRIES - 1u) / BLOCK_ENTRIES);
    for (uint draw = 0u; draw < job.renderers; ++draw) {
        uint vertices = control_words[CONTROL_DRAWS + 4u * draw] / PAGE_LANES, batch = draw_batch(vertices);
        HEADER(HEADER_DRAWS + 4u * draw) = vertices * batch;
        HEADER(HEADER_DRAWS + 4u * draw + 1u) = (count + batch - 1u) / batch;
    }
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    if (job.phase == BEGIN) {
        if (lane != 0u) return;
        uint remembered = job.kind == SORT_INCREMENTAL ? (HEADER(ORDER_COUNT) + PAGE_LANES - 1u) / PAGE_LANES : 0u;
        HEADER(ORDER_ROW_WORDS) = job.row_words;
        write_dispatch(HEADER_PAGES_DISPATCH, max(control_words[CONTROL_GROUPS], remembered));
    } else if (job.phase == SUM_PAGES) {
        uvec2 total = sum_pages();
        if (lane == 0u) size_the_rest(total);
    } else if (GROUP_INDEX < HEADER(HEADER_PAGES)) {
        find_or_gather(GROUP_INDEX, GROUP_INDEX * PAGE_LANES + lane);
    }
}
