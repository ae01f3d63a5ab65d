// The rows that a point of a spring system works in.
#include "neighbours.glsl"
#include "spring_body.glsl"

#ifdef SOLVING
#if defined(BODIES_COLLIDE_OTHERS) || defined(BODIES_COLLIDE_ALL)
#define HAS_FACE_CONTACTS
const uint FACE_CONTACTS = 2u;
#else
const uint FACE_CONTACTS = 0u;
#endif

#ifdef WRAPS
const uint BODY_START_ROWS = 3u;
#else
const uint BODY_START_ROWS = 0u;
#endif

// There are two states, and the substeps take turns to read one and write the other. Each is a place and a velocity.
// Places are measured from the body's first point, which keeps them precise.
const uint ROW_SUBSTEP = FACE_CONTACTS > 0u ? GRID_ROWS : 0u, ROW_STATES = ROW_SUBSTEP + 1u, STATE_PLACE = 0u, STATE_VELOCITY = 3u, STATE_ROWS = 6u;
const uint ROW_FIRST_PLACE = ROW_STATES + 2u * STATE_ROWS, ROW_LIGHTNESS = ROW_FIRST_PLACE + 3u, ROW_GAIN = ROW_LIGHTNESS + 1u,
           ROW_KEEP = ROW_GAIN + 3u, ROW_SAIL = ROW_KEEP + 1u, ROW_DAMPING = ROW_SAIL + 3u, ROW_RESERVE = ROW_DAMPING + 1u, ROW_GUARD_COUNT = ROW_RESERVE + 1u, ROW_SPRING_COUNT = ROW_GUARD_COUNT + 1u,
           ROW_BROKEN = ROW_SPRING_COUNT + 1u, ROW_BREAKS = ROW_BROKEN + 1u, ROW_BREAK = ROW_BREAKS + 1u,
           ROW_ANCHOR = ROW_BREAK + 4u, ROW_TETHER = ROW_ANCHOR + 1u, ROW_BODY_START = ROW_TETHER + 1u,
           ROW_PLANE_COUNT = ROW_BODY_START + BODY_START_ROWS, ROW_PLANES = ROW_PLANE_COUNT + 1u;

const uint PLANE_NORMAL = 0u, PLANE_GAP = 3u, PLANE_VELOCITY = 4u, PLANE_FRICTION = 7u, PLANE_BOUNCE = 8u,
           PLANE_COLLIDER = 9u, PLANE_SPEED = 10u, PLANE_PRESSED = 11u, PLANE_ROWS = 12u;
const uint MOST_PLANES = min(COLLIDER_COUNT, 3u);

// A spring pulls with its stiffness times its length, plus its slack, which is negative.
const uint ROW_SPRINGS = ROW_PLANES + MOST_PLANES * PLANE_ROWS, SPRING_OTHER = 0u, SPRING_STIFFNESS = 1u, SPRING_SLACK = 2u;
#if defined(YIELDS) || defined(BREAKS_BY_LOAD) || defined(BREAKS_BY_STRETCH)
const uint SPRING_YIELD = 3u, SPRING_STRONGEST = 4u, SPRING_LONGEST = 5u, SPRING_SIDE = 6u;
#else
const uint SPRING_SIDE = 3u;
#endif
#ifdef HAS_SOLIDS
const uint SPRING_ROWS = SPRING_SIDE + 4u;
#else
const uint SPRING_ROWS = SPRING_SIDE;
#endif
// They are worked out four at a time.
const uint FIRST_FACE_ROW = ROW_SPRINGS + (MOST_BODY_SLOTS + 3u & ~3u) * SPRING_ROWS;

// The state's place is this share of a substep ahead, which damps what is too fast for the substeps to follow.
const float look_ahead = 0.125;

float substep_seconds() {
    return step_seconds() / float(SUBSTEPS);
}

// What to add to a point's work for the state that this substep reads, or writes.
uint state_offset(bool is_next) {
    return (ROW_STATES + ((WORK(my_work, ROW_SUBSTEP) + uint(is_next)) & 1u) * STATE_ROWS) * PAGE_LANES;
}
#endif
