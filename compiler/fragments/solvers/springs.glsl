/* rparticle fragment 1
{
  "kind": "solver",
  "help": "Moves ropes, sheets, lattices and soft meshes. A system that has one of those and no solver gets this one.",
  "solver": "springs",
  "stages": ["bound", "enter_grid", "search", "weigh"],
  "substep": ["pull", "press", "advance"],
  "properties": {
    "substeps": {
      "type": "integer", "fixed": true, "default": 20, "min": 1, "max": 1024,
      "help": "In each step. With twice as many, springs can be four times as stiff."
    },
    "collide": {
      "type": "choice", "choices": ["none", "others", "all"], "default": "others", "enables": "BODIES_COLLIDE",
      "help": "Whose faces the system's points meet: none, those of other bodies, or those of their own body too."
    },
    "friction": { "type": "float", "default": 0.4, "min": 0, "sampled": "instance", "help": "Coulomb's coefficient, between bodies." }
  }
}
*/
#include "damping.glsl"
#include "spring_faces.glsl"
#include "spring_forces.glsl"
#include "spring_planes.glsl"
#include "spring_tethers.glsl"

void birth(Self self, inout Particle p, Birth at) {
    if (p.maker == 0u) p.turn = p.birth_turn;
}

void dress(Self self, Particle p, inout Look look) {
    if (p.maker != 0u) look.axes = quaternion_axes(p.turn);
    look.size *= float(p.gone == 0u);
}

#ifdef SOLVING
// The rows of its work, and those that it keeps.
uvec2 rows(Self self) {
#ifdef YIELDS
    return uvec2(SPRING_WORK_ROWS, MOST_BODY_SLOTS);
#else
    return uvec2(SPRING_WORK_ROWS, 0u);
#endif
}

// What the fields do to a velocity in each substep: it is multiplied, loses more across a sail, and gains.
void prepare_fields(Particle p, Step step, bool is_free) {
    float h = substep_seconds();
    vec3 weights = damped_weights(step.damping, h), gain = step.acceleration * weights.y;
#ifdef HAS_SAILS
    vec3 normal = p.maker != 0u ? turned_by(p.turn, point_vec3(p.body_table, p.part, POINT_NORMAL)) : vec3(0.0);
    float sail = fabric.sail * dot(normal, normal), across_keep = weights.x;
    weights = damped_weights(step.damping * (1.0 - sail), h);
    vec3 along = (step.acceleration - step.blown * sail) * weights.y;
    gain = along + normal * dot(gain - along, normal);
    put_vec3(my_work, ROW_SAIL, is_free ? normal * sqrt(max(weights.x - across_keep, 0.0)) : vec3(0.0));
#endif
    put_vec4(my_work, ROW_GAIN, is_free ? vec4(gain, weights.x) : vec4(0.0, 0.0, 0.0, 1.0));
}

void prepare(Self self, inout Particle p, inout Step step) {
    bool is_free = is_loose(p, step);
    vec3 velocity = step.is_held ? (held_position - step.start) / step_seconds() : step.from_velocity * float(p.gone == 0u);
    vec3 way = is_free ? p.position - step.start : velocity * step_seconds();
    vec3 first = particle_after(-int(p.part)).position, place = step.start - first;
    if (BODY_START_ROWS > 0u) put_vec3(my_work, ROW_BODY_START, first);
    WORK(my_work, ROW_SUBSTEP) = 0u;
    put_vec3(my_work, ROW_STATES + STATE_PLACE, place + velocity * (look_ahead * substep_seconds()));
    put_vec3(my_work, ROW_STATES + STATE_VELOCITY, velocity);
    put_vec4(my_work, ROW_FIRST_PLACE, vec4(place, is_free ? 1.0 / p.mass : 0.0));
    prepare_fields(p, step, is_free);
    prepare_springs(p);
#ifdef HAS_TETHERS
    prepare_tether(p, is_free);
#endif
    float margin = p.maker != 0u ? 0.5 * shared_float(p.body_table + BODY_SPACING) * p.body_scale : p.radius;
    if (COLLIDER_COUNT > 0u) find_planes(p, step.start, place, velocity, way, margin + 0.25 * length(way), is_free);
#ifdef HAS_FACE_CONTACTS
    prepare_faces(p, step.start, way);
#endif
}

// `ahead` and `was` are the place and the velocity in the state that this substep reads.
void move_on(vec3 ahead, vec3 was, vec3 velocity) {
    float h = substep_seconds();
    uint next = my_work + state_offset(true);
    vec3 place = ahead - was * (look_ahead * h);
#ifdef HAS_TETHERS
    velocity = kept_to_tether(place, velocity);
#endif
    if (COLLIDER_COUNT > 0u) velocity = kept_to_planes(place, velocity);
    put_vec3(next, STATE_PLACE, place + velocity * ((1.0 + look_ahead) * h));
    put_vec3(next, STATE_VELOCITY, velocity);
    WORK(my_work, ROW_SUBSTEP) += 1u;
}

void pull(Self self) {
    uint state = state_offset(false);
    vec3 ahead = work_vec3(my_work + state, STATE_PLACE), was = work_vec3(my_work + state, STATE_VELOCITY);
    vec3 velocity = was + spring_force(state, ahead, was) * (work_float(my_work, ROW_LIGHTNESS) * substep_seconds());
    vec3 gain = work_vec3(my_work, ROW_GAIN);
#ifdef HAS_SAILS
    vec3 sail = work_vec3(my_work, ROW_SAIL);
    gain -= sail * dot(velocity, sail);
#endif
    velocity = velocity * work_float(my_work, ROW_KEEP) + gain;
#ifdef HAS_FACE_CONTACTS
    put_vec3(my_work + state_offset(true), STATE_VELOCITY, velocity);
#else
    move_on(ahead, was, velocity);
#endif
}

void bound(Self self) {
#ifdef HAS_FACE_CONTACTS
    bound_faces();
#endif
}

void enter_grid(Self self) {
#ifdef HAS_FACE_CONTACTS
    if (all(bvec2(is_stirred(), WORK(my_work, ROW_FACE_COUNT) != 0u))) join_grid();
#endif
}

void search(Self self) {
#ifdef HAS_FACE_CONTACTS
    if (all(bvec3(is_stirred(), !is_grid_empty(), WORK(my_work, ROW_IS_OUTER) != 0u))) find_faces();
#endif
}

void weigh(Self self) {
#ifdef HAS_FACE_CONTACTS
    weigh_face_contacts();
#endif
}

void press(Self self) {
#ifdef HAS_FACE_CONTACTS
    press_faces(self.friction);
#endif
}

void advance(Self self) {
#ifdef HAS_FACE_CONTACTS
    uint now = my_work + state_offset(false);
    move_on(work_vec3(now, STATE_PLACE), work_vec3(now, STATE_VELOCITY), work_vec3(my_work + state_offset(true), STATE_VELOCITY) + take_sum(ROW_PUSHED));
#endif
}

// A newborn body keeps its shape and its speed for the rest of the step.
void start_out(Self self, inout Particle p, inout Step step) {
#ifdef YIELDS
    for (uint slot = 0u; slot < MOST_BODY_SLOTS; ++slot) KEPT(slot) = 0u;
#endif
    if (p.maker != 0u) arrive_at(step.start + step.from_velocity * step.seconds, step.from_velocity, 0.5 * p.radius, p, step);
}

void settle(Self self, inout Particle p, inout Step step) {
    uint state = (ROW_STATES + (SUBSTEPS & 1u) * STATE_ROWS) * PAGE_LANES;
    vec3 velocity = work_vec3(my_work + state, STATE_VELOCITY);
    vec3 place = work_vec3(my_work + state, STATE_PLACE) - velocity * (look_ahead * substep_seconds());
    float least = least_impact(step.acceleration);
    if (COLLIDER_COUNT > 0u) note_plane_impacts(p.radius, least);
#ifdef HAS_FACE_CONTACTS
    note_face_impacts(p.radius, least);
#endif
    if (BODY_START_ROWS > 0u) body_start = work_vec3(my_work, ROW_BODY_START);
    p.turn = fitted_turn(p, state);
#if defined(BREAKS_BY_LOAD) || defined(BREAKS_BY_STRETCH)
    p.broken = WORK(my_work, ROW_BROKEN);
    step.breakage = Breakage(WORK(my_work, ROW_BREAKS), work_float(my_work, ROW_BREAK + 3u), work_vec3(my_work, ROW_BREAK));
#endif
    arrive_at(step.start + (place - work_vec3(my_work, ROW_FIRST_PLACE)), velocity, 0.5 * p.radius, p, step);
    step.is_held = step.is_held || p.gone != 0u;
}
#endif
