// Finds the particles near one, by grids whose cells are hashed to lists: a fine one, and a coarse one for the few that
// are far larger or faster than the rest. The lists are in no fixed order, so what is made of them must not depend on
// it. It takes the first rows of the work, and a pass each to clear, size and fill them.
#include "work.glsl"

#ifdef SOLVING
// Those from the most reach on count only in the instance's first particle.
const uint ROW_CENTRE = 0u, ROW_REACH = 3u, ROW_INDEX = 4u, ROW_FAMILY = 5u, ROW_SPOT = 6u, ROW_NEXT = 7u, ROW_LISTS = 8u,
           ROW_MOST_REACH = 11u, ROW_REACH_LOGS = 12u, ROW_SIZED = 13u, ROW_STIRRED = 14u, ROW_FOUND = 15u, FOUND_ROWS = 24u,
           GRID_ROWS = ROW_FOUND + FOUND_ROWS;
const uint NOBODY = ~0u, INDEX_BITS = 0xFFFFFu;
const int most_search_turns = 8192;

// A search can pass over those of its own family.
void clear_grid(uint family) {
    WORK(my_work, ROW_INDEX) = my_index;
    WORK(my_work, ROW_FAMILY) = family;
    WORK(my_work, ROW_LISTS) = WORK(my_work, ROW_LISTS + 1u) = WORK(my_work, ROW_LISTS + 2u) = NOBODY;
    WORK(my_work, ROW_MOST_REACH) = WORK(my_work, ROW_REACH_LOGS) = WORK(my_work, ROW_SIZED) = WORK(my_work, ROW_STIRRED) = 0u;
}

// Unless some particle stirs its instance, the later passes have nothing to do there.
void stir() {
    atomicMax(WORK(work_of(0u), ROW_STIRRED), 1u);
}

bool is_stirred() {
    return WORK(work_of(0u), ROW_STIRRED) != 0u;
}

// `reach` is half the side of a cube. The top bits of a float are near enough its logarithm.
void size_grid(vec3 centre, float reach) {
    uint bits = floatBitsToUint(clamp(reach, 1e-6, 1e9));
    put_vec4(my_work, ROW_CENTRE, vec4(centre, uintBitsToFloat(bits)));
    atomicMax(WORK(work_of(0u), ROW_MOST_REACH), bits);
    atomicAdd(WORK(work_of(0u), ROW_REACH_LOGS), bits >> 20);
    atomicAdd(WORK(work_of(0u), ROW_SIZED), 1u);
}

bool is_grid_empty() {
    return WORK(work_of(0u), ROW_SIZED) == 0u;
}

// The most that anything reaches in the fine grid, and in the coarse.
vec2 grid_reaches() {
    float most = work_float(work_of(0u), ROW_MOST_REACH);
    float usual = float(int(WORK(work_of(0u), ROW_REACH_LOGS))) / float(int(max(WORK(work_of(0u), ROW_SIZED), 1u)));
    return max(vec2(min(2.0 * uintBitsToFloat(uint(int(usual)) << 20), most), most), 1e-6);
}

// A cell is twice a grid's reach wide, and has 32 spots each way.
ivec3 spot_of(vec3 point, float grid_reach) {
    return ivec3(floor(clamp(point * (16.0 / grid_reach), -1e9, 1e9)));
}

// Nine bits of each, and one to spare, so that all three can be compared at once.
const uint SPOT_SPARES = 0x20080200u;

uint pack_spot(ivec3 spot) {
    uvec3 bits = uvec3(spot) & 511u;
    return bits.x | bits.y << 10 | bits.z << 20;
}

uint list_of_cell(ivec3 cell, bool is_coarse) {
    uint hash = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + uint(cell.z) * 0xc2b2ae3du;
    float share = float(int((hash ^ hash >> 15) * 0x2c1b3c6du >> 9)) * (1.0 / 8388608.0);
    uint list = min(uint(int(share * float(int(2u * crowd_size)))), 2u * crowd_size - 1u);
    return work_of(list >> 1) + (ROW_LISTS + (is_coarse ? 2u : list & 1u)) * PAGE_LANES;
}

bool is_coarse(uint work) {
    return work_float(work, ROW_REACH) > grid_reaches().x;
}

void join_grid() {
    bool coarse = is_coarse(my_work);
    ivec3 spot = spot_of(work_vec3(my_work, ROW_CENTRE), coarse ? grid_reaches().y : grid_reaches().x);
    WORK(my_work, ROW_SPOT) = pack_spot(spot) | SPOT_SPARES;
    WORK(my_work, ROW_NEXT) = atomicExchange(outbox_words[list_of_cell(spot >> 5, coarse)], my_work);
}

// 1, or 2 if anything is in the coarse one.
uint grid_count() {
    return grid_reaches().x < grid_reaches().y ? 2u : 1u;
}

// A box of cells in one of the grids, and how far it has got. It is over when it has no turns left.
struct Search {
    bool is_coarse;
    ivec3 first;
    ivec3 last;
    uint lowest_spot;
    uint spots;
    ivec3 cell;
    uint link;
    int turns;
};

Search begin_search(vec3 centre, vec3 reach, bool is_coarse) {
    float grid_reach = is_coarse ? grid_reaches().y : grid_reaches().x;
    ivec3 lowest = spot_of(centre - reach - grid_reach, grid_reach), highest = spot_of(centre + reach + grid_reach, grid_reach);
    return Search(is_coarse, lowest >> 5, highest >> 5, pack_spot(lowest), pack_spot(min(highest - lowest, 511)) | SPOT_SPARES,
                  lowest >> 5, NOBODY, most_search_turns);
}

// Goes on until its rows are full, and returns how many it has put there. The walk is kept apart from whatever is
// done with its finds, since lanes wait for each other. It may find one twice, and some that are not near.
uint search_on(inout Search search, bool skips_family) {
    uint count = 0u, family = WORK(my_work, ROW_FAMILY);
    while (all(bvec2(search.turns > 0, count < FOUND_ROWS))) {
        if (search.link == NOBODY) {
            search.link = outbox_words[list_of_cell(search.cell, search.is_coarse)];
            bvec2 ends = equal(search.cell.xy, search.last.xy);
            search.cell = ivec3(ends.x ? search.first.x : search.cell.x + 1, all(ends) ? search.first.y : search.cell.y + int(ends.x),
                                search.cell.z + int(all(ends)));
        }
        int walked = 1;
        for (; all(bvec3(search.link != NOBODY, count < FOUND_ROWS, walked < search.turns)); ++walked) {
            uint other = search.link, beyond = (WORK(other, ROW_SPOT) - search.lowest_spot) & ~SPOT_SPARES;
            bool is_near = (search.spots - beyond & SPOT_SPARES) == SPOT_SPARES;
            if (skips_family) is_near = all(bvec2(is_near, WORK(other, ROW_FAMILY) != family));
            if (is_near) WORK(my_work, ROW_FOUND + count) = other;
            count += uint(is_near);
            search.link = WORK(other, ROW_NEXT);
        }
        search.turns = all(bvec2(search.link == NOBODY, search.cell.z > search.last.z)) ? 0 : search.turns - walked;
    }
    return count;
}

// The twelve with the lowest rank, in its order. Each is a rank above the particle's index.
struct Shortlist {
    uvec4 first;
    uvec4 second;
    uvec4 third;
};

const Shortlist nobody_listed = Shortlist(uvec4(NOBODY), uvec4(NOBODY), uvec4(NOBODY));

// The rank is from 0 to 1.
void shortlist(inout Shortlist list, bool is_wanted, float rank, uint index) {
    uvec4 entry = uvec4(uint(int(clamp(rank, 0.0, 1.0) * 4094.0)) << 20 | index);
    is_wanted = !any(bvec4(!is_wanted, any(equal(list.first, entry)), any(equal(list.second, entry)), any(equal(list.third, entry))));
    entry = uvec4(is_wanted ? entry.x : NOBODY);
    list.third = min(list.third, max(uvec4(list.second.w, list.third.xyz), entry));
    list.second = min(list.second, max(uvec4(list.first.w, list.second.xyz), entry));
    list.first = min(list.first, max(uvec4(0u, list.first.xyz), entry));
}

uint take_first(inout Shortlist list) {
    uint index = list.first.x & INDEX_BITS;
    list = Shortlist(uvec4(list.first.yzw, list.second.x), uvec4(list.second.yzw, list.third.x), uvec4(list.third.yzw, NOBODY));
    return index;
}
#endif
