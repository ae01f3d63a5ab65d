// The rows that a rigid piece works in.
#include "frame.glsl"
#include "neighbours.glsl"
#include "quaternion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

#ifdef SOLVING
#if defined(HAS_LOOSE_PARTICLES) && defined(PIECES_ARE_BOX) || defined(RIG_HAS_BOX)
#define HAS_BOXES
#endif
#if defined(HAS_LOOSE_PARTICLES) && defined(PIECES_ARE_CAPSULE) || defined(RIG_HAS_CAPSULE)
#define HAS_CAPSULES
#endif
#if defined(HAS_CAPSULES) || defined(HAS_LOOSE_PARTICLES) && defined(PIECES_ARE_SPHERE) || defined(RIG_HAS_SPHERE)
#define HAS_ROUND_PIECES
#endif
#if defined(JOINED_BY_BALL) || defined(JOINED_BY_HINGE) || defined(JOINED_BY_FIXED)
#define HAS_JOINTS
#endif
#if defined(HAS_PAIRS) || defined(HAS_JOINTS)
#define PIECES_PUSH
#endif
#ifdef HAS_PAIRS
const uint MOST_PAIRS = 8u;
#else
const uint MOST_PAIRS = 0u;
#endif
const uint MOST_WALLS = min(ENDLESS_COLLIDER_COUNT + 3u * (COLLIDER_COUNT - ENDLESS_COLLIDER_COUNT), 4u);

// The whirl is the angular velocity, and the gyre the inverse inertia of each of its own axes for a kilogram.
// Sums are of velocity, and of angular momentum over the mass and the bounding radius. Crowding is counted in halves.
const uint ROW_START = GRID_ROWS, ROW_MOVED = ROW_START + 3u, ROW_TURN = ROW_MOVED + 3u, ROW_VELOCITY = ROW_TURN + 4u,
           ROW_WHIRL = ROW_VELOCITY + 3u, ROW_CORE = ROW_WHIRL + 3u, ROW_GYRE = ROW_CORE + 4u, ROW_LIGHTNESS = ROW_GYRE + 3u,
           ROW_GAIN = ROW_LIGHTNESS + 1u, ROW_KEEP = ROW_GAIN + 3u, ROW_WHIRL_KEEP = ROW_KEEP + 1u,
           ROW_FRICTION = ROW_WHIRL_KEEP + 1u, ROW_RESTITUTION = ROW_FRICTION + 1u, ROW_BOUNDS = ROW_RESTITUTION + 1u,
           ROW_BOUNDING_RADIUS = ROW_BOUNDS + 3u, ROW_ID = ROW_BOUNDING_RADIUS + 1u, ROW_RIG = ROW_ID + 1u, ROW_PART = ROW_RIG + 1u,
           ROW_SCALE = ROW_PART + 1u, ROW_BROKEN = ROW_SCALE + 1u, ROW_BREAKS = ROW_BROKEN + 1u, ROW_BREAK = ROW_BREAKS + 1u, ROW_IS_GONE = ROW_BREAK + 4u,
           ROW_IS_AWAKE = ROW_IS_GONE + 1u, ROW_SETTING = ROW_IS_AWAKE + 1u, ROW_CROWDING = ROW_SETTING + 1u,
           ROW_PUSHED = ROW_CROWDING + 1u, ROW_TWISTED = ROW_PUSHED + 3u, ROW_OWN_PUSH = ROW_TWISTED + 3u,
           ROW_OWN_TWIST = ROW_OWN_PUSH + 3u, ROW_BLOW = ROW_OWN_TWIST + 3u, ROW_BLOW_NORMAL = ROW_BLOW + 1u,
           ROW_BLOW_OFFSET = ROW_BLOW_NORMAL + 3u, ROW_WALL_COUNT = ROW_BLOW_OFFSET + 3u, ROW_PAIR_COUNT = ROW_WALL_COUNT + 1u,
           ROW_PATCHES = ROW_PAIR_COUNT + 1u;

struct Piece {
    vec3 position;
    mat3 axes;
    vec3 core;
    float radius;
    vec3 velocity;
    vec3 whirl;
};

// It is measured from a point, so that the two pieces of a pair are precise wherever they are.
Piece piece_at(uint work, vec3 origin) {
    vec4 core = work_vec4(work, ROW_CORE);
    return Piece(work_vec3(work, ROW_START) - origin, quaternion_axes(work_vec4(work, ROW_TURN)), core.xyz, core.w,
                 work_vec3(work, ROW_VELOCITY), work_vec3(work, ROW_WHIRL));
}

bool is_box(Piece piece) {
#if defined(HAS_BOXES) && defined(HAS_ROUND_PIECES)
    return piece.radius == 0.0;
#elif defined(HAS_BOXES)
    return true;
#else
    return false;
#endif
}

// Half of its least width.
float thickness_of(vec3 core, float radius) {
    return min(core.x, min(core.y, core.z)) + radius;
}

float substep_seconds() {
    return step_seconds() / float(SUBSTEPS);
}

// The share of an error that a substep makes good. The rest of what it can carry damps.
const float firmness = 0.6;

// All of a piece's pairs and joints push at once, so each may move only its share of it.
float shared_lightness(uint work) {
    return work_float(work, ROW_LIGHTNESS) * max(0.36 * float(int(WORK(work, ROW_CROWDING))), 1.0);
}

// An impulse at a point, and one that only turns.
struct Wrench {
    vec3 force;
    vec3 torque;
};

// `arm` leads from the other piece to the point.
void push_other(uint other, vec2 yields, vec3 arm, Wrench wrench) {
    add_to_sum(other, ROW_PUSHED, wrench.force * yields.x);
    add_to_sum(other, ROW_TWISTED, (cross(arm, wrench.force) + wrench.torque) * yields.y);
}

vec2 yields_of(uint other) {
    return vec2(1.0, 1.0 / work_float(other, ROW_BOUNDING_RADIUS)) * (work_float(other, ROW_LIGHTNESS) * (-1.0 / sum_unit));
}

// The faces of a box: the one that looks furthest along a direction, as its middle and two half sides.
mat3 face_towards(Piece box, vec3 direction) {
    vec3 along = direction * box.axes, chief = chief_axis(abs(along));
    return box.axes * mat3(box.core * chief * (dot(chief, along) < 0.0 ? -1.0 : 1.0), box.core * chief.zxy, box.core * chief.yzx);
}
#endif
