// Springs pass a load on by one point in each substep. A tether takes it straight to where the body is held.
#include "spring_work.glsl"

#if defined(SOLVING) && defined(HAS_TETHERS)
void prepare_tether(Particle p, bool is_free) {
    uint anchor = all(bvec2(fabric.is_tethered, is_free)) ? point_word(p.body_table, p.part, POINT_ANCHOR) : NOBODY;
    WORK(my_work, ROW_ANCHOR) = anchor == NOBODY ? my_work : work_of(my_index + anchor - p.part);
    put_float(my_work, ROW_TETHER, anchor == NOBODY ? 1e18 : uintBitsToFloat(point_word(p.body_table, p.part, POINT_TETHER)) * p.body_scale);
}

vec3 kept_to_tether(vec3 place, vec3 velocity) {
    float h = substep_seconds();
    uint anchor = WORK(my_work, ROW_ANCHOR), state = anchor + state_offset(false);
    vec3 way = place + velocity * h - work_vec3(state, STATE_PLACE) - work_vec3(state, STATE_VELOCITY) * ((1.0 - look_ahead) * h);
    float excess = max(1.0 - work_float(my_work, ROW_TETHER) / sqrt(dot(way, way) + 1e-20), 0.0);
    // A pin may have let the anchor go.
    return velocity - way * (work_float(anchor, ROW_LIGHTNESS) == 0.0 ? excess / h : 0.0);
}
#endif
