// The pages whose survivors have to move. The list follows the particles' copies in the scratch buffer, after two
// headers that take turns, so that each compaction can empty the next one's. A header is a dispatch, then a count.
const uint MOVES_COUNT = 3u;
const uint MOST_MOVING_GROUPS = 65535u;
#define MOVES(turn, word) scratch_words[job.moves_at + 4u * (turn) + (word)]

// The page, a bit for each of its lanes that survives, and the slot that the first of those goes to.
const uint MOVE_PAGE = 0u, MOVE_LANES = 1u, MOVE_SLOT = 3u;
#define MOVE(entry, word) scratch_words[job.moves_at + 8u + 4u * (entry) + (word)]

uvec2 lanes_below(uint lane) {
    uvec2 bits = uvec2(clamp(int(lane) - ivec2(0, 32), 0, 32));
    return mix((uvec2(1u) << (bits & 31u)) - 1u, uvec2(~0u), equal(bits, uvec2(32u)));
}

uint count_lanes(uvec2 lanes) {
    return bitCount(lanes.x) + bitCount(lanes.y);
}
