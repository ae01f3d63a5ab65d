// A rig's table: a header, a record for each piece, then the joints. A joint belongs to one of its two pieces, whose
// record has the addresses at which its ball joints, its hinges and its fixed joints start, and at which those end.
#include "shared.glsl"

const uint SHAPE_BOX = 0u, SHAPE_SPHERE = 1u, SHAPE_CAPSULE = 2u;
const uint RIG_IS_PINNED = 4u, RIG_HEADER_WORDS = 5u, PIECE_SHAPE = 0u, PIECE_IS_PINNED = 1u, PIECE_MASS = 2u, PIECE_SIZE = 3u, PIECE_PLACE = 6u,
           PIECE_TURN = 9u, PIECE_COLOR = 13u, PIECE_JOINTS = 17u, PIECE_WORDS = 21u;
const uint BALL_JOINT = 0u, HINGE_JOINT = 1u, FIXED_JOINT = 2u, JOINT_TYPES = 3u;
// Pivots and frames are in the two pieces' own frames. A frame's X is the joint's axis, and the twist is from -range to range.
const uint JOINT_OTHER = 0u, JOINT_PIVOT = 1u, JOINT_OTHER_PIVOT = 4u, JOINT_FRAME = 7u, JOINT_OTHER_FRAME = 11u,
           JOINT_RANGE = 15u, JOINT_SWING = 16u, JOINT_FRICTION = 17u, JOINT_BREAK_LOAD = 18u, JOINT_BREAK_TORQUE = 19u,
           JOINT_WORDS = 20u;

vec4 shared_vec4(uint at) {
    return vec4(shared_vec3(at), shared_float(at + 3u));
}

uint piece_record(uint rig, uint part) {
    return rig + RIG_HEADER_WORDS + part * PIECE_WORDS;
}

uint first_joint(uint rig, uint part, uint type) {
    return rig + shared_words[piece_record(rig, part) + PIECE_JOINTS + type];
}

// Every shape is a box, a line or a point, with a radius round it. These are its half extents, then that radius.
vec4 core_of(uint shape, vec3 size) {
    vec4 round = vec4(0.0, shape == SHAPE_CAPSULE ? 0.5 * max(size.y - size.x, 0.0) : 0.0, 0.0, 0.5 * size.x);
    return shape == SHAPE_BOX ? vec4(0.5 * size, 0.0) : round;
}
