// Contact between pieces. Of each pair, one works out the impulses and adds the other's to its sums.
#include "piece_joints.glsl"
#include "piece_shapes.glsl"

#if defined(SOLVING) && defined(HAS_PAIRS)
// Of two in the same grid, it is the smaller one, since a large piece can touch more than it has room for. Of equals it is
// the one that is further along some line, which shares the work out evenly.
bool works_for(uint index, uint other, vec3 apart) {
    float own = work_float(my_work, ROW_BOUNDING_RADIUS), others = work_float(other, ROW_BOUNDING_RADIUS);
    float along = dot(apart, vec3(0.31, 0.89, 0.37));
    bool by_turns = along == 0.0 ? index < my_index : along < 0.0;
    return all(bvec2(index != my_index, any(bvec2(others > 1.3 * own, all(bvec2(by_turns, own <= 1.3 * others))))));
}

Shortlist find_near_pieces() {
    Shortlist list = nobody_listed;
    vec3 centre = work_vec3(my_work, ROW_CENTRE), bounds = work_vec3(my_work, ROW_BOUNDS);
    uint own_grid = uint(is_coarse(my_work));
    for (uint grid = own_grid; grid < grid_count(); ++grid) {
        for (Search search = begin_search(centre, bounds, grid == 1u); search.turns > 0;) {
            for (uint nth = 0u, count = search_on(search, false); nth < count; ++nth) {
                uint other = WORK(my_work, ROW_FOUND + nth), index = WORK(other, ROW_INDEX);
                vec3 apart = work_vec3(other, ROW_CENTRE) - centre;
                bool is_wanted = any(bvec2(grid > own_grid, works_for(index, other, apart)));
                apart = abs(apart) / (bounds + work_vec3(other, ROW_BOUNDS));
                shortlist(list, all(bvec2(is_wanted, max(apart.x, max(apart.y, apart.z)) <= 1.0)), dot(apart, apart) / 3.0, index);
            }
        }
    }
    return list;
}

// How hard a pair will meet, made unique by the other's index. The hardest is what a piece's hooks hear of.
uint blow_of(float speed, uint index) {
    return floatBitsToUint(speed) & ~0xFFFu | index & 0xFFFu;
}

void find_pairs() {
    vec3 origin = work_vec3(my_work, ROW_START);
    Piece piece = piece_at(my_work, origin);
    float slack = 0.02 * thickness_of(piece.core, piece.radius), sweep = length(piece.whirl) * length(piece.core);
    uint count = 0u;
    for (Shortlist list = find_near_pieces(); all(bvec2(list.first.x != NOBODY, count < MOST_PAIRS));) {
        uint index = take_first(list), other = work_of(index);
        if (any(bvec2((WORK(my_work, ROW_LIGHTNESS) | WORK(other, ROW_LIGHTNESS)) == 0u, are_joined(other)))) continue;
        Piece second = piece_at(other, origin);
        float closing = distance(piece.velocity, second.velocity) + sweep + length(second.whirl) * length(second.core);
        float margin = 5.0 * slack + 0.25 * closing * step_seconds();
        Patch touch = patch_between(piece, second, margin + closing * step_seconds());
        Facing facing = Facing(WORK(other, ROW_ID), second.velocity - cross(second.whirl, second.position), second.whirl,
                               work_float(other, ROW_FRICTION), work_float(other, ROW_RESTITUTION));
        float least_gap = least_of(touch.gaps + min(rising_of(touch, piece, facing), 0.0) * step_seconds());
        if (least_gap > margin) continue;

        uint at = patch_at(FIRST_PAIR + count++), crowding = least_gap < slack ? 2u : 1u;
        vec3 slip;
        float depth = recall_patch(facing.key, FIRST_PAIR, MOST_PAIRS, slip);
        put_vec3(at, PATCH_OTHER_ARM, store_patch(at, touch, piece, facing, slack, depth, slip) - second.position);
        WORK(at, PATCH_OTHER) = other;
        atomicAdd(WORK(my_work, ROW_CROWDING), crowding);
        atomicAdd(WORK(other, ROW_CROWDING), crowding);
#ifdef HEARS_OF_HITS
        float speed = max(work_float(at, PATCH_SPEED), 0.0);
        WORK(at, PATCH_PRESSED) = index;
        atomicMax(WORK(my_work, ROW_BLOW), blow_of(speed, index));
        atomicMax(WORK(other, ROW_BLOW), blow_of(speed, my_index));
#endif
    }
    WORK(my_work, ROW_PAIR_COUNT) = count;
}

void describe_blow(uint work, uint blow, vec3 normal, vec3 arm) {
    if (WORK(work, ROW_BLOW) != blow) return;
    put_vec3(work, ROW_BLOW_NORMAL, normal);
    put_vec3(work, ROW_BLOW_OFFSET, arm);
}

// Once all pairs are known, and with them how crowded each piece is.
void weigh_pairs() {
    for (uint nth = 0u; nth < WORK(my_work, ROW_PAIR_COUNT); ++nth) {
        uint at = patch_at(FIRST_PAIR + nth), other = WORK(at, PATCH_OTHER);
        vec3 arm = work_vec3(at, PATCH_ARM), other_arm = work_vec3(at, PATCH_OTHER_ARM);
        Response response = no_response;
        add_response(at, my_work, arm, shared_lightness(my_work), response);
        add_response(at, other, other_arm, shared_lightness(other), response);
        store_response(at, response);
        vec2 yields = yields_of(other);
        put_float(at, PATCH_YIELDS, yields.x);
        put_float(at, PATCH_YIELDS + 1u, yields.y);
#ifdef HEARS_OF_HITS
        float speed = work_float(at, PATCH_SPEED);
        if (speed <= 0.0) continue;
        describe_blow(my_work, blow_of(speed, WORK(at, PATCH_PRESSED)), work_vec3(at, PATCH_NORMAL), arm);
        describe_blow(other, blow_of(speed, my_index), -work_vec3(at, PATCH_NORMAL), other_arm);
#endif
    }
}

// `sum` is about the piece's centre.
void press_pairs(inout Wrench sum) {
    vec3 velocity = work_vec3(my_work, ROW_VELOCITY), whirl = work_vec3(my_work, ROW_WHIRL);
    for (uint nth = 0u; nth < WORK(my_work, ROW_PAIR_COUNT); ++nth) {
        uint at = patch_at(FIRST_PAIR + nth), other = WORK(at, PATCH_OTHER);
        vec3 arm = work_vec3(at, PATCH_ARM), other_arm = work_vec3(at, PATCH_OTHER_ARM), other_whirl = work_vec3(other, ROW_WHIRL);
        mat2x3 motion = mat2x3(velocity + cross(whirl, arm) - work_vec3(other, ROW_VELOCITY) - cross(other_whirl, other_arm), whirl - other_whirl);
        Wrench wrench;
        if (!press_patch(at, motion, motion, wrench)) continue;
        sum = Wrench(sum.force + wrench.force, sum.torque + cross(arm, wrench.force) + wrench.torque);
        push_other(other, vec2(work_float(at, PATCH_YIELDS), work_float(at, PATCH_YIELDS + 1u)), other_arm, wrench);
    }
}

void note_pair_impact(float least) {
    float speed = uintBitsToFloat(WORK(my_work, ROW_BLOW) & ~0xFFFu);
    if (speed > 0.0) note_impact(NO_COLLIDER, speed, least, work_vec3(my_work, ROW_BLOW_NORMAL), work_vec3(my_work, ROW_BLOW_OFFSET));
}
#endif
