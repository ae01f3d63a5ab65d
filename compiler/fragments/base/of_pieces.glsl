/* rparticle fragment 1
{
  "solver": "rigid",
  "stages": ["bound", "enter_grid", "search", "weigh"],
  "substep": ["press", "advance"],
  "properties": {
    "shape": {
      "type": "choice", "choices": ["box", "sphere", "capsule"], "default": "box", "enables": "PIECES_ARE",
      "help": "Of the particles that are no part of a rig. The system's size is its full extents; the first is a sphere's or a capsule's width, and the second a capsule's whole height."
    },
    "density": {
      "type": "float", "unit": "kg/m³", "default": "none", "min": 0, "words": { "none": 0 },
      "help": "Gives those a mass by their volume, in place of the system's."
    },
    "friction": {
      "type": "float", "default": 0.6, "min": 0,
      "help": "Coulomb's coefficient. A contact has the geometric mean of those of its two sides, colliders included."
    },
    "restitution": { "type": "float", "default": 0.1, "min": 0, "max": 1, "help": "Likewise, the share of their speed that they get back." },
    "spin_damping": { "type": "float", "unit": "1/s", "default": 0.05, "min": 0, "help": "Slows their turning, and so brings what rolls to rest." },
    "sleep_speed": {
      "type": "float", "unit": "m/s", "default": 0.03, "min": 0,
      "help": "A piece that has been slower for half a second keeps quite still, until something moves it faster."
    },
    "substeps": {
      "type": "integer", "fixed": true, "default": 8, "min": 1, "max": 1024,
      "help": "In each step. With twice as many, stacks and joints give a quarter as much."
    }
  },
  "attributes": {
    "whirl": { "type": "vec3", "help": "Radians a second, about this vector." },
    "piece_shape": { "type": "uint", "help": "0 for a box, 1 for a sphere, 2 for a capsule." },
    "calm": { "type": "float", "help": "Seconds for which it has been nearly still, up to those after which it sleeps." },
    "own_setting": { "type": "float", "help": "Changes with its walls, its forces and the number of pieces." }
  }
}
*/
// A solver of rigid pieces.
#include "damping.glsl"
#include "piece_pairs.glsl"
#include "piece_walls.glsl"

const float seconds_to_sleep = 0.5;
#if defined(JOINTS_BREAK_BY_LOAD) || defined(JOINTS_BREAK_BY_TORQUE)
const bool joints_can_break = true;
#else
const bool joints_can_break = false;
#endif

void birth(Self self, inout Particle p, Birth at) {
    if (p.maker == 0u) p.piece_shape = uint(self.shape);
}

void dress(Self self, Particle p, inout Look look) {
    vec4 core = core_of(p.piece_shape, p.maker != 0u ? p.scale : look.size);
    look.size = (core.xyz + core.w) * (2.0 * float(p.gone == 0u));
    look.axes = quaternion_axes(turn_on(p.turn, p.whirl * -rewind_seconds()));
}

#ifdef SOLVING
uvec2 rows(Self self) {
    return uvec2(PIECE_WORK_ROWS, MOST_PATCHES * KEPT_PATCH_ROWS);
}

vec4 own_core(Particle p) {
    return core_of(p.piece_shape, max(look_of(p).size * effect_frame().scale, 1e-5));
}

// The volume, and the inertia for a kilogram about each axis.
vec4 solid_of(vec4 core) {
    vec3 squares = core.xyz * core.xyz;
    if (core.w == 0.0) return vec4(8.0 * core.x * core.y * core.z, (squares.yzx + squares.zxy) / 3.0);
    float r = core.w, rod = 2.0 * core.y, ends = r * (4.0 / 3.0), about = (0.5 * rod + 0.4 * ends) * r * r;
    float across = rod * (0.25 * r * r + squares.y / 3.0) + ends * (0.4 * r * r + squares.y + 0.75 * r * core.y);
    return vec4(radians(180.0) * r * r * (rod + ends), vec3(across, about, across) / (rod + ends));
}

void prepare_body(Self self, Particle p, Step step, bool is_free) {
    vec4 core = own_core(p), solid = solid_of(core), change = turn_after(held_turn, turn_back(p.turn));
    vec3 held_whirl = change.xyz * ((change.w < 0.0 ? -2.0 : 2.0) / step_seconds());
    vec3 weights = damped_weights(step.damping, substep_seconds());
    float mass = self.density > 0.0 && p.maker == 0u ? self.density * solid.x : p.mass;
    put_vec3(my_work, ROW_START, step.start);
    put_vec3(my_work, ROW_MOVED, vec3(0.0));
    put_vec4(my_work, ROW_TURN, p.turn);
    put_vec3(my_work, ROW_VELOCITY, step.is_held ? (held_position - step.start) / step_seconds() : step.from_velocity * float(p.gone == 0u));
    put_vec3(my_work, ROW_WHIRL, step.is_held ? held_whirl : p.whirl * float(is_free));
    put_vec4(my_work, ROW_CORE, core);
    put_vec4(my_work, ROW_GYRE, vec4(1.0 / solid.yzw, is_free ? 1.0 / max(mass, 1e-12) : 0.0));
    put_vec4(my_work, ROW_GAIN, is_free ? vec4(step.acceleration * weights.y, weights.x) : vec4(0.0, 0.0, 0.0, 1.0));
    put_vec3(my_work, ROW_WHIRL_KEEP, vec3(is_free ? exp(-self.spin_damping * substep_seconds()) : 1.0, self.friction, self.restitution));
}

// What it takes for other pieces to find it and push it.
void prepare_to_meet(Particle p, vec3 way) {
    Piece piece = piece_at(my_work, vec3(0.0));
    float bounding = length(piece.core) + piece.radius;
    vec3 bounds = mat3(abs(piece.axes[0]), abs(piece.axes[1]), abs(piece.axes[2])) * piece.core + piece.radius;
    bounds = min(bounds + length(piece.whirl) * length(piece.core) * step_seconds(), bounding);
    bounds += 0.5 * abs(way) + 0.05 * thickness_of(piece.core, piece.radius);
    clear_grid(p.id - p.part);
    put_vec4(my_work, ROW_CENTRE, vec4(piece.position + 0.5 * way, max(bounds.x, max(bounds.y, bounds.z))));
    put_vec4(my_work, ROW_BOUNDS, vec4(bounds, bounding));
    WORK(my_work, ROW_ID) = p.id;
    WORK(my_work, ROW_RIG) = all(bvec2(p.maker != 0u, p.gone == 0u)) ? p.body_table : NOBODY;
    WORK(my_work, ROW_PART) = p.part;
    put_float(my_work, ROW_SCALE, p.body_scale);
    WORK(my_work, ROW_BROKEN) = p.broken;
    WORK(my_work, ROW_IS_GONE) = p.gone;
    WORK(my_work, ROW_BREAKS) = WORK(my_work, ROW_CROWDING) = WORK(my_work, ROW_BLOW) = WORK(my_work, ROW_PAIR_COUNT) = 0u;
    put_vec3(my_work, ROW_PUSHED, vec3(0.0));
    put_vec3(my_work, ROW_TWISTED, vec3(0.0));
}

void prepare(Self self, inout Particle p, inout Step step) {
    bool is_free = is_loose(p, step);
    prepare_body(self, p, step, is_free);
    vec3 way = is_free ? p.position - step.start : work_vec3(my_work, ROW_VELOCITY) * step_seconds();
    float setting = dot(way, vec3(3e3, 5e3, 7e3)) + dot(work_vec3(my_work, ROW_WHIRL), vec3(3.0, 5.0, 7.0)) + self.friction +
                    dot(work_vec4(my_work, ROW_CORE), vec4(1.0)) + float(is_free);
    if (COLLIDER_COUNT > 0u) setting += find_walls(p, way, is_free);
#ifdef PIECES_PUSH
    prepare_to_meet(p, way);
    setting += float(int(crowd_size & 255u)) * (1.0 / 256.0);
#endif
    put_float(my_work, ROW_SETTING, setting);
    WORK(my_work, ROW_IS_AWAKE) = uint(any(bvec2(p.calm < seconds_to_sleep, setting != p.own_setting)));
}

// Pieces that can push each other are worked out for as long as any of their instance is awake, so a blow goes through
// those that sleep as it should.
bool is_at_work() {
#ifdef PIECES_PUSH
    return is_stirred();
#else
    return WORK(my_work, ROW_IS_AWAKE) != 0u;
#endif
}

void bound(Self self) {
#ifdef PIECES_PUSH
    if (WORK(my_work, ROW_IS_AWAKE) != 0u) stir();
#endif
#ifdef HAS_PAIRS
    size_grid(work_vec3(my_work, ROW_CENTRE), work_float(my_work, ROW_REACH));
#endif
#ifdef HAS_JOINTS
    count_joints();
#endif
}

void enter_grid(Self self) {
#ifdef HAS_PAIRS
    if (all(bvec2(is_at_work(), WORK(my_work, ROW_IS_GONE) == 0u))) join_grid();
#endif
}

void search(Self self) {
#ifdef HAS_PAIRS
    if (all(bvec2(is_at_work(), WORK(my_work, ROW_IS_GONE) == 0u))) find_pairs();
#endif
}

void weigh(Self self) {
#ifdef HAS_PAIRS
    weigh_pairs();
#endif
}

void press(Self self) {
    if (!is_at_work()) return;
    Wrench sum = Wrench(vec3(0.0), vec3(0.0));
#ifdef HAS_PAIRS
    press_pairs(sum);
#endif
#ifdef HAS_JOINTS
    hold_joints(sum);
#endif
#ifdef PIECES_PUSH
    put_vec3(my_work, ROW_OWN_PUSH, sum.force);
    put_vec3(my_work, ROW_OWN_TWIST, sum.torque);
#endif
}

// Euler's equations in its own frame, by the midpoint, and with the energy put back as it was.
vec3 wobbled(vec3 whirl, vec3 gyre) {
    vec3 inertia = 1.0 / gyre, per = gyre * substep_seconds();
    vec3 halfway = whirl - cross(whirl, whirl * inertia) * (0.5 * per), after = whirl - cross(halfway, halfway * inertia) * per;
    return after * sqrt(dot(whirl, whirl * inertia) / max(dot(after, after * inertia), 1e-30));
}

void advance(Self self) {
    if (!is_at_work()) return;
    vec4 turn = work_vec4(my_work, ROW_TURN), gyre = work_vec4(my_work, ROW_GYRE);
    mat3 axes = quaternion_axes(turn), turned_gyre = mat3(axes[0] * gyre.x, axes[1] * gyre.y, axes[2] * gyre.z) * transpose(axes);
    mat2x3 was = mat2x3(work_vec3(my_work, ROW_VELOCITY), work_vec3(my_work, ROW_WHIRL));
    mat2x3 motion = mat2x3(was[0] * work_float(my_work, ROW_KEEP) + work_vec3(my_work, ROW_GAIN), was[1] * work_float(my_work, ROW_WHIRL_KEEP));
#if defined(HAS_BOXES) || defined(HAS_CAPSULES)
    if (gyre.w > 0.0) motion[1] = axes * wobbled(motion[1] * axes, gyre.xyz);
#endif
#ifdef PIECES_PUSH
    motion += mat2x3(take_sum(ROW_PUSHED) + work_vec3(my_work, ROW_OWN_PUSH) * gyre.w,
                     turned_gyre * (take_sum(ROW_TWISTED) * work_float(my_work, ROW_BOUNDING_RADIUS) + work_vec3(my_work, ROW_OWN_TWIST) * gyre.w));
#endif
    if (COLLIDER_COUNT > 0u) press_walls(was, turned_gyre, motion);
    // Past a radian in a substep, nothing that was found of its contacts holds.
    motion[1] = limited(motion[1], 1.0 / substep_seconds());
    put_vec3(my_work, ROW_VELOCITY, motion[0]);
    put_vec3(my_work, ROW_WHIRL, motion[1]);
    put_vec3(my_work, ROW_MOVED, work_vec3(my_work, ROW_MOVED) + motion[0] * substep_seconds());
    put_vec4(my_work, ROW_TURN, turn_on(turn, motion[1] * substep_seconds()));
}

float guarded_radius(Particle p) {
    vec4 core = own_core(p);
    return 0.25 * thickness_of(core.xyz, core.w);
}

// A newborn keeps its speed for the rest of the step, so that what is born at rest on something stays there.
void start_out(Self self, inout Particle p, inout Step step) {
    keep_patches(0u, 0u, MOST_PATCHES);
    p.turn = step.is_held ? held_turn : turn_on(p.turn, p.whirl * step.seconds);
    arrive_at(step.start + step.from_velocity * step.seconds, step.from_velocity, guarded_radius(p), p, step);
}

void settle(Self self, inout Particle p, inout Step step) {
    vec3 moved = vec3(0.0), velocity = vec3(0.0), whirl = vec3(0.0);
    if (is_at_work()) {
        float least = least_impact(step.acceleration);
        if (COLLIDER_COUNT > 0u) note_wall_impacts(least);
        if (COLLIDER_COUNT > 0u) keep_patches(FIRST_WALL, WORK(my_work, ROW_WALL_COUNT), MOST_WALLS);
#ifdef HAS_PAIRS
        keep_patches(FIRST_PAIR, WORK(my_work, ROW_PAIR_COUNT), MOST_PAIRS);
        note_pair_impact(least);
#endif
        moved = work_vec3(my_work, ROW_MOVED);
        velocity = work_vec3(my_work, ROW_VELOCITY);
        whirl = work_vec3(my_work, ROW_WHIRL);
        vec4 core = work_vec4(my_work, ROW_CORE);
        float speed = max(length(velocity), length(moved) / step_seconds()) + length(whirl) * (length(core.xyz) + core.w);
        bool is_slow = step.is_held ? speed < 1e-4 : speed < self.sleep_speed * effect_frame().scale;
        p.calm = is_slow ? min(p.calm + step_seconds(), seconds_to_sleep) : 0.0;
        if (p.calm >= seconds_to_sleep) velocity = whirl = vec3(0.0);
        // A joint whose give were frozen would be jerked in each step, and break too soon.
        if (p.calm < seconds_to_sleep || joints_can_break) {
            p.turn = work_vec4(my_work, ROW_TURN);
        } else {
            moved = vec3(0.0);
        }
    }
    if (joints_can_break) {
        p.broken = WORK(my_work, ROW_BROKEN);
        step.breakage = Breakage(WORK(my_work, ROW_BREAKS), work_float(my_work, ROW_BREAK + 3u), work_vec3(my_work, ROW_BREAK));
    }
    body_start = work_vec3(work_of(my_index - p.part), ROW_START);
    p.own_setting = work_float(my_work, ROW_SETTING);
    p.whirl = whirl;
    if (step.is_held) p.turn = held_turn;
    arrive_at(step.start + moved, velocity, guarded_radius(p), p, step);
    step.is_held = step.is_held || p.gone != 0u;
}
#endif
