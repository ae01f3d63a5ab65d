// What a creature knows, as the step begins. A newborn knows nothing yet.
#include "neighbours.glsl"
#include "random.glsl"

struct Senses {
    bool is_aware;
    vec3 heading;
    float range;
    float least_cosine;  // of the angle from its heading at which it still sees
    uint mates;
    bool has_ground;
    float height;        // straight above the ground
    vec3 ground_normal;
    float danger;        // 0 if its way is clear for as far as it looks, up to 1 at a collider
    vec3 obstacle_normal;
};

Senses senses = Senses(false, vec3(0.0, 0.0, 1.0), 0.0, -1.0, 0u, false, 0.0, vec3(0.0, 1.0, 0.0), 0.0, vec3(0.0));

bool is_in_view(vec3 offset, vec3 heading, float range, float least_cosine) {
    float far = length(offset);
    return all(bvec2(far < range, dot(offset, heading) >= least_cosine * far));
}

bool can_see(vec3 offset) {
    return is_in_view(offset, senses.heading, senses.range, senses.least_cosine);
}

struct Mate {
    vec3 offset;
    vec3 velocity;
};

#ifdef SOLVING
const uint MOST_MATES = 12u;
const uint ROW_VELOCITY = GRID_ROWS, ROW_HEADING = ROW_VELOCITY + 3u, ROW_GROUND = ROW_HEADING + 3u, ROW_OBSTACLE = ROW_GROUND + 4u,
           ROW_MATE_COUNT = ROW_OBSTACLE + 4u, ROW_MATES = ROW_MATE_COUNT + 1u, FLOCK_WORK_ROWS = ROW_MATES + MOST_MATES;
#endif

// The nearest come first.
Mate mate(uint nth) {
#if defined(SOLVING) && defined(SEES_MATES)
    uint other = nth < senses.mates ? WORK(my_work, ROW_MATES + min(nth, MOST_MATES - 1u)) : my_work;
    return Mate(work_vec3(other, ROW_CENTRE) - work_vec3(my_work, ROW_CENTRE), work_vec3(other, ROW_VELOCITY));
#else
    return Mate(vec3(0.0), vec3(0.0));
#endif
}
