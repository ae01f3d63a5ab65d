// Springs. Each end works out the same force by itself, so no two points write to one place, and momentum is kept.
#include "frame.glsl"
#include "quaternion.glsl"
#include "spring_work.glsl"

#ifdef SOLVING
// Symplectic Euler is stable while no mode has (k h² (1 + 2 look_ahead) + 2 c h) / m above 4. The table has the most
// that each kind of spring can add to a mode, in any shape, so stiffness and damping are cut to what is sure to fit.
// Returns how many times as stiff as its springs a solid's guards can be, with what is left.
float fit_to_substeps(Particle p) {
    float h = substep_seconds(), room = 3.8 * p.mass;
    vec3 shares = fabric.stiffness / fabric.stiffness.x;
    float load = max(dot(shares, shared_vec3(p.body_table + BODY_LOADS)), 1e-6);
    vec2 costs = load * vec2(h * h * (1.0 + 2.0 * look_ahead), 2.0 * h);
    vec2 fitted = min(vec2(fabric.stiffness.x, fabric.damping), room / costs);
    fitted *= min(room / dot(fitted, costs), 1.0);
    fabric.stiffness = shares * fitted.x;
    fabric.damping = fitted.y;
    bool guards_braces = shared_words[p.body_table + BODY_GUARDS] > shared_words[p.body_table + BODY_EDGE_SLOTS];
    float guard_load = dot(vec2(1.0, guards_braces ? shares.y : 0.0), shared_vec3(p.body_table + BODY_LOADS).xy);
    return max(room - dot(fitted, costs), 0.0) * load / (fitted.x * costs.x * max(guard_load, 1e-6));
}

void prepare_spring(Particle p, uint nth, bool is_padding) {
    uint body = p.body_table, at = my_work + (ROW_SPRINGS + nth * SPRING_ROWS) * PAGE_LANES, slot = is_padding ? 0u : nth;
    Slot far_end = slot_of(body, p.part, slot);
    uint other = far_end.part, places = other - p.part;
    bool is_cut = any(bvec4(is_padding, far_end.is_empty, (p.broken >> slot & 1u) != 0u, particle_after(int(places)).gone != 0u));
    float stiffness = slot < shared_words[body + BODY_EDGE_SLOTS] ? fabric.stiffness.x
                    : slot < shared_words[body + BODY_SHEAR_END] ? fabric.stiffness.y : fabric.stiffness.z;
    stiffness = is_cut ? 0.0 : stiffness;
    float made = distance(point_vec3(body, other, POINT_PLACE), point_vec3(body, p.part, POINT_PLACE)) * p.body_scale, rest = made;
#ifdef YIELDS
    rest += kept_float(slot);
#endif
    WORK(at, SPRING_OTHER) = work_of(my_index + places);
    put_float(at, SPRING_STIFFNESS, stiffness);
    put_float(at, SPRING_SLACK, -stiffness * rest);
#if defined(YIELDS) || defined(BREAKS_BY_LOAD) || defined(BREAKS_BY_STRETCH)
    uint shard = point_word(body, p.part, POINT_SHARD);
    float share = stiffness / fabric.stiffness.x;
    float strength = all(bvec2(shard != 0u, shard == point_word(body, other, POINT_SHARD))) ? fabric.shard_strength : 1.0;
    put_float(at, SPRING_YIELD, fabric.yield_load * share);
    put_float(at, SPRING_STRONGEST, fabric.break_load * share * strength);
    put_float(at, SPRING_LONGEST, stiffness > 0.0 ? made * (1.0 + fabric.break_stretch * strength) : 3e38);
#endif
}

#ifdef HAS_SOLIDS
// Springs alone would hold a cell that has been squashed inside out just as firmly. So in a solid, each neighbour is also
// kept to its own side of a point, as the two were turned at the start of the step.
void prepare_guard(Particle p, uint slot) {
    const float most_squashed = 0.55;
    uint other = slot_of(p.body_table, p.part, slot).part;
    vec3 made = (point_vec3(p.body_table, other, POINT_PLACE) - point_vec3(p.body_table, p.part, POINT_PLACE)) * p.body_scale;
    vec3 side = 0.5 * (turned_by(p.turn, made) + turned_by(particle_after(int(other - p.part)).turn, made));
    put_vec4(my_work + (ROW_SPRINGS + slot * SPRING_ROWS) * PAGE_LANES, SPRING_SIDE, vec4(with_length(side, 1.0), most_squashed * length(side)));
}

vec3 guard_force(uint state, vec3 place) {
    vec3 force = vec3(0.0);
    uint first = my_work + ROW_SPRINGS * PAGE_LANES, end = first + WORK(my_work, ROW_GUARD_COUNT) * (SPRING_ROWS * PAGE_LANES);
    for (uint at = first; at < end; at += SPRING_ROWS * PAGE_LANES) {
        uint other = WORK(at, SPRING_OTHER) + state;
        vec4 side = work_vec4(at, SPRING_SIDE);
        force += side.xyz * (min(dot(work_vec3(other, STATE_PLACE) - place, side.xyz) - side.w, 0.0) * work_float(at, SPRING_STIFFNESS));
    }
    return force * work_float(my_work, ROW_RESERVE);
}
#endif

void prepare_springs(Particle p) {
    uint count = 0u;
    float reserve = 0.0;
    if (all(bvec2(p.maker != 0u, p.gone == 0u))) {
        reserve = fit_to_substeps(p);
        count = shared_words[p.body_table + (fabric.stiffness.z > 0.0 ? BODY_SLOTS : fabric.stiffness.y > 0.0 ? BODY_SHEAR_END : BODY_EDGE_SLOTS)];
    }
    for (uint slot = 0u; slot < (count + 3u & ~3u); ++slot) prepare_spring(p, slot, slot >= count);
    WORK(my_work, ROW_SPRING_COUNT) = count;
#ifdef HAS_SOLIDS
    uint guards = count > 0u ? min(shared_words[p.body_table + BODY_GUARDS], count) : 0u;
    for (uint slot = 0u; slot < guards; ++slot) prepare_guard(p, slot);
    WORK(my_work, ROW_GUARD_COUNT) = guards;
    put_float(my_work, ROW_RESERVE, reserve);
#endif
    WORK(my_work, ROW_BROKEN) = p.broken;
    WORK(my_work, ROW_BREAKS) = 0u;
    put_float(my_work, ROW_DAMPING, fabric.damping / max(fabric.stiffness.x, 1e-30));
}

uint slot_at(uint at) {
    return uint(int(float(int(at - my_work - ROW_SPRINGS * PAGE_LANES)) / float(SPRING_ROWS * PAGE_LANES) + 0.5));
}

void break_spring(uint at, vec3 way, float tension) {
    put_float(at, SPRING_STIFFNESS, 0.0);
    put_float(at, SPRING_SLACK, 0.0);
#ifdef BREAKS_BY_STRETCH
    put_float(at, SPRING_LONGEST, 3e38);
#endif
    WORK(my_work, ROW_BROKEN) |= 1u << slot_at(at);
    if (WORK(at, SPRING_OTHER) < my_work) return;
    WORK(my_work, ROW_BREAKS) += 1u;
    put_vec4(my_work, ROW_BREAK, vec4(0.5 * way, tension));
}

// `place` and `velocity` are the point's, in the state that is given.
vec3 force_of_spring(uint at, uint state, vec3 place, vec3 velocity, float damping) {
    uint other = WORK(at, SPRING_OTHER) + state;
    vec3 way = work_vec3(other, STATE_PLACE) - place;
    float squared = dot(way, way) + 1e-20, size = sqrt(squared), stiffness = work_float(at, SPRING_STIFFNESS);
    float pull = stiffness + work_float(at, SPRING_SLACK) / size;
#ifdef YIELDS
    float most = work_float(at, SPRING_YIELD);
    if (abs(pull * size) > most) {
        float excess = pull * size - clamp(pull * size, -most, most);
        pull -= excess / size;
        put_float(at, SPRING_SLACK, work_float(at, SPRING_SLACK) - excess);
        KEPT(slot_at(at)) = floatBitsToUint(kept_float(slot_at(at)) + excess / stiffness);
    }
#endif
#ifdef HAS_DAMPERS
    pull += stiffness * damping * dot(work_vec3(other, STATE_VELOCITY) - velocity, way) / squared;
#endif
    bool breaks = false;
#ifdef BREAKS_BY_LOAD
    breaks = pull * size > work_float(at, SPRING_STRONGEST);
#endif
#ifdef BREAKS_BY_STRETCH
    breaks = any(bvec2(breaks, size > work_float(at, SPRING_LONGEST)));
#endif
    if (breaks) break_spring(at, way, pull * size);
    return way * (breaks ? 0.0 : pull);
}

vec3 spring_force(uint state, vec3 place, vec3 velocity) {
    const uint each = SPRING_ROWS * PAGE_LANES;
#ifdef HAS_SOLIDS
    vec3 force = guard_force(state, place);
#else
    vec3 force = vec3(0.0);
#endif
    uint first = my_work + ROW_SPRINGS * PAGE_LANES, end = first + WORK(my_work, ROW_SPRING_COUNT) * each;
    float damping = work_float(my_work, ROW_DAMPING);
    for (uint at = first; at < end; at += 4u * each) {
        force += force_of_spring(at, state, place, velocity, damping);
        force += force_of_spring(at + each, state, place, velocity, damping);
        force += force_of_spring(at + 2u * each, state, place, velocity, damping);
        force += force_of_spring(at + 3u * each, state, place, velocity, damping);
    }
    return force;
}

// Turns a point to fit its neighbours, from where it was. A point with none keeps its turn.
vec4 fitted_turn(Particle p, uint state) {
    vec3 place = work_vec3(my_work + state, STATE_PLACE), made = point_vec3(p.body_table, p.part, POINT_PLACE);
    uint count = min(WORK(my_work, ROW_SPRING_COUNT), shared_words[p.body_table + BODY_EDGE_SLOTS]);
    mat3 spread = mat3(0.0);
    for (uint slot = 0u; slot < count; ++slot) {
        uint at = my_work + (ROW_SPRINGS + slot * SPRING_ROWS) * PAGE_LANES;
        uint other = slot_of(p.body_table, p.part, slot).part;
        vec3 is = with_length(work_vec3(WORK(at, SPRING_OTHER) + state, STATE_PLACE) - place, float(WORK(at, SPRING_STIFFNESS) != 0u));
        vec3 was = with_length(point_vec3(p.body_table, other, POINT_PLACE) - made, 1.0);
        spread += mat3(is * was.x, is * was.y, is * was.z);
    }
    vec4 turn = p.turn;
    for (uint round = 0u; round < min(4u * count, 4u); ++round) {
        mat3 axes = quaternion_axes(turn);
        vec3 torque = cross(axes[0], spread[0]) + cross(axes[1], spread[1]) + cross(axes[2], spread[2]);
        float fit = dot(axes[0], spread[0]) + dot(axes[1], spread[1]) + dot(axes[2], spread[2]);
        turn = turn_on(turn, torque / (max(abs(fit), length(torque)) + 1e-3));
    }
    return turn;
}
#endif
