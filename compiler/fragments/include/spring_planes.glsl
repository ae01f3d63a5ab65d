// A point meets the colliders as planes, which are found once a step and kept to in every substep.
#include "spring_work.glsl"

#ifdef SOLVING
uint plane_at(uint nth) {
    return my_work + (ROW_PLANES + nth * PLANE_ROWS) * PAGE_LANES;
}

// `place` is its first in the states. `margin` is how far its springs may yet take it from its way.
void find_planes(Particle p, vec3 start, vec3 place, vec3 velocity, vec3 way, float margin, bool is_free) {
    uint count = 0u;
    vec3 heights = vec3(0.0);
    for (uint collider = 0u; collider < (is_free ? COLLIDER_COUNT : 0u); ++collider) {
        Touch touch = feel(p, collider, start, start + way, p.radius + margin);
        float highest = max(heights.x, max(heights.y, heights.z));
        if (!touch.is_found || count == MOST_PLANES && touch.end_height >= highest) continue;
        uint nth = count < MOST_PLANES ? count : heights.x == highest ? 0u : heights.y == highest ? 1u : 2u, at = plane_at(nth);
        count = min(count + 1u, MOST_PLANES);
        heights = mix(heights, vec3(touch.end_height), equal(uvec3(nth), uvec3(0u, 1u, 2u)));
        float gap = touch.height - p.radius;
        put_vec4(at, PLANE_NORMAL, vec4(touch.normal, max(gap, 0.0) - dot(place, touch.normal)));
        put_vec4(at, PLANE_VELOCITY, vec4(touch.velocity + touch.normal * parting_speed(max(-gap, 0.0)), touch.friction));
        // A body bounces by its springs.
        put_float(at, PLANE_BOUNCE, p.maker == 0u ? touch.restitution : 0.0);
        put_float(at, PLANE_SPEED, dot(touch.velocity - velocity, touch.normal));
        WORK(at, PLANE_COLLIDER) = collider;
        WORK(at, PLANE_PRESSED) = 0u;
    }
    WORK(my_work, ROW_PLANE_COUNT) = count;
}

// The velocity with which a point ends the substep on the right side of its planes.
vec3 kept_to_planes(vec3 place, vec3 velocity) {
    float h = substep_seconds(), elapsed = h * float(int(WORK(my_work, ROW_SUBSTEP)));
    for (uint nth = 0u; nth < WORK(my_work, ROW_PLANE_COUNT); ++nth) {
        uint at = plane_at(nth);
        vec3 normal = work_vec3(at, PLANE_NORMAL), surface = work_vec3(at, PLANE_VELOCITY), relative = velocity - surface;
        float gap = work_float(at, PLANE_GAP) + dot(place - surface * elapsed, normal), rising = dot(relative, normal);
        float push = -(gap > 0.0 ? gap : 0.25 * gap) / h - rising;
        if (push <= 0.0) continue;
        if (rising < -0.25) push = max(push, -rising * (1.0 + work_float(at, PLANE_BOUNCE)) * float(WORK(at, PLANE_BOUNCE) != 0u));
        velocity += normal * push - limited(relative - normal * rising, push * work_float(at, PLANE_FRICTION));
        WORK(at, PLANE_PRESSED) = 1u;
    }
    return velocity;
}

void note_plane_impacts(float radius, float least) {
    for (uint nth = 0u; nth < WORK(my_work, ROW_PLANE_COUNT); ++nth) {
        uint at = plane_at(nth);
        vec3 normal = work_vec3(at, PLANE_NORMAL);
        if (WORK(at, PLANE_PRESSED) != 0u) note_impact(WORK(at, PLANE_COLLIDER), work_float(at, PLANE_SPEED), least, normal, -normal * radius);
    }
}
#endif
