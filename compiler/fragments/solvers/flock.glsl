/* rparticle fragment 1
{
  "kind": "solver",
  "help": "Makes the particles creatures, which sense what is round them, weigh their goals and steer. They face along +Z, with +Y up. A system that has a goal and no solver gets this one.",
  "solver": "flock",
  "stages": ["enter_grid", "search"],
  "properties": {
    "mind": {
      "type": "choice", "choices": ["average", "priority"], "default": "average", "enables": "MIND_IS",
      "help": "It blends the goals by their weights, or lighter ones get only what the heavier do not care about."
    },
    "motor": {
      "type": "choice", "choices": ["fly", "swim", "walk"], "default": "fly", "enables": "MOTOR_IS",
      "help": "A flyer banks, and keeps up 60% of its speed. A swimmer can stop. A walker can too, and stays on the collider below it."
    },
    "speed": { "type": "float", "unit": "m/s", "default": 4, "min": 0, "help": "When nothing hurries them." },
    "top_speed": { "type": "float", "unit": "m/s", "default": 8, "min": 0, "help": "The most that they do by themselves." },
    "max_force": { "type": "float", "unit": "N", "default": 20, "min": 0, "help": "With which they speed up, brake and turn." },
    "turn_rate": { "type": "float", "unit": "degrees/s", "default": 240, "min": 0, "help": "The fastest that they turn." },
    "max_pitch": { "type": "float", "unit": "degrees", "default": 40, "min": 0, "max": 85, "help": "The steepest that they climb or dive." },
    "reaction": { "type": "float", "unit": "s", "default": 0.25, "min": 0.001, "help": "About how long they take to do what they want." },
    "bank": { "type": "float", "default": 1, "min": 0, "max": 2, "help": "How far a flyer leans into a turn. At 1 it is as a bird does." },
    "range": { "type": "float", "unit": "m", "default": 2.5, "min": 0.001, "sampled": "instance", "help": "How far they see their mates." },
    "field_of_view": { "type": "float", "unit": "degrees", "default": 300, "min": 0, "max": 360, "sampled": "instance", "help": "From side to side." },
    "mates": { "type": "integer", "default": 7, "min": 0, "max": 12, "help": "Of the others that they see, they heed so many of the nearest." },
    "foresight": { "type": "float", "unit": "s", "default": 1, "min": 0, "help": "How far ahead they look for colliders." },
    "berth": { "type": "float", "unit": "m", "default": 0.5, "min": 0, "help": "A collider counts as in their way if they would pass this near it." }
  },
  "attributes": { "own_lean": { "type": "float", "help": "Radians by which it is banked." } }
}
*/
#include "frame.glsl"
#include "mind.glsl"
#include "motor.glsl"
#include "quaternion.glsl"

const vec3 upward = vec3(0.0, 1.0, 0.0);

vec4 facing(vec3 forward, float lean) {
    vec3 left = direction_or(cross(upward, forward), vec3(1.0, 0.0, 0.0));
    left = left * cos(lean) - cross(forward, left) * sin(lean);
    return turn_of_axes(mat3(left, cross(forward, left), forward));
}

// The part of a vector in which it can move.
vec3 movable(Self self, vec3 v) {
    return self.motor == motor_walk ? vec3(v.x, 0.0, v.z) : v;
}

void birth(Self self, inout Particle p, Birth at) {
    float angle = radians(360.0) * random(p.key, self.seed, 0u);
    p.turn = facing(direction_or(movable(self, p.velocity), vec3(sin(angle), 0.0, cos(angle))), 0.0);
}

// The system's orientation still turns the model, for one that does not face along +Z.
void dress(Self self, Particle p, inout Look look) {
    look.axes = quaternion_axes(turn_after(p.turn, turn_back(p.birth_turn))) * look.axes;
}

float range_of(Self self) {
    return self.range * effect_frame().scale;
}

float least_cosine_of(Self self) {
    return self.field_of_view < 360.0 ? cos(radians(0.5 * self.field_of_view)) : -2.0;
}

void begin_step(Self self, inout Particle p, inout Step step) {
    float scale = effect_frame().scale;
    senses.heading = direction_or(movable(self, p.velocity), direction_or(movable(self, turned_by(p.turn, vec3(0.0, 0.0, 1.0))), upward.xzy));
    senses.range = range_of(self);
    senses.least_cosine = least_cosine_of(self);
    gait = Gait(senses.heading * (self.speed * scale), self.speed * scale, max(self.top_speed, self.speed) * scale);
}

void constrain(Self self, inout Particle p, inout Step step) {
    float seconds = step_seconds(), ease = 1.0 - exp(-seconds / self.reaction), scale = effect_frame().scale;
    Motor motor = Motor(ease, self.motor == motor_fly ? 0.6 * gait.speed : 0.0, gait.top_speed, radians(self.turn_rate) * seconds,
                        radians(self.max_pitch), self.max_force * scale * seconds / max(p.mass, 1e-12));
    vec3 was = movable(self, p.velocity), push = (steered(motor, was, senses.heading, movable(self, decided_velocity())) - was) / seconds;
    step.acceleration += push;
    float leftward = dot(push, with_length(cross(upward, senses.heading), 1.0));
    if (self.motor == motor_fly) p.own_lean = mix(p.own_lean, self.bank * atan(leftward / (9.81 * scale)), ease);
}

#ifdef SOLVING
#if defined(SEES_GROUND) || defined(MOTOR_IS_WALK)
const bool looks_down = true;
#else
const bool looks_down = false;
#endif

uvec2 rows(Self self) {
    return uvec2(FLOCK_WORK_ROWS, 0u);
}

// A walker keeps this far above the ground, so that its straight way over a ridge is clear.
float clearance(Particle p) {
    return p.radius + 0.25 * gait.top_speed * step_seconds();
}

// The normal of the highest ground under its next place, and how high it is over that plane now. It looks from its knees.
vec4 find_ground(Particle p, vec3 start, vec3 way) {
    vec3 from = start + way + upward * (8.0 * clearance(p));
    vec4 ground = vec4(0.0);
    float least = 1e18;
    for (uint collider = 0u; collider < COLLIDER_COUNT; ++collider) {
        Touch touch = feel(p, collider, from, from - upward * (200.0 * effect_frame().scale), 0.0);
        float drop = touch.height / max(touch.normal.y, 0.1);
        if (!all(bvec3(touch.is_found, touch.normal.y > 0.1, drop < least))) continue;
        least = drop;
        ground = vec4(touch.normal, touch.height + dot(start - from, touch.normal));
    }
    return ground;
}

// The normal of the first collider on its way, and the danger. To a walker, a slope that it can climb is none.
vec4 find_obstacle(Self self, Particle p, vec3 start) {
    float radius = p.radius + self.berth * effect_frame().scale;
    vec3 from = self.motor == motor_walk ? start + upward * (8.0 * clearance(p) + radius) : start;
    vec3 way = senses.heading * (max(length(p.velocity), gait.speed) * self.foresight);
    vec4 obstacle = vec4(0.0);
    for (uint collider = 0u; collider < COLLIDER_COUNT; ++collider) {
        Touch touch = feel(p, collider, from, from + way, radius);
        float danger = 1.0 - (touch.height - radius) / max(touch.height - touch.end_height, 1e-9);
        bool is_climbed = self.motor == motor_walk && touch.normal.y > cos(radians(self.max_pitch));
        if (all(bvec3(touch.is_found, !is_climbed, danger > obstacle.w))) obstacle = vec4(touch.normal, min(danger, 1.0));
    }
    return obstacle;
}

void prepare(Self self, inout Particle p, inout Step step) {
    p.velocity = step.start_velocity;
#ifdef SEES_MATES
    clear_grid(0u);
    put_vec4(my_work, ROW_CENTRE, vec4(step.start, 0.0));
    // All see equally far, so one can size the grid.
    if (my_index == 0u) size_grid(step.start, 0.5 * senses.range);
    put_vec3(my_work, ROW_VELOCITY, p.velocity);
    put_vec3(my_work, ROW_HEADING, senses.heading);
#endif
    if (looks_down) put_vec4(my_work, ROW_GROUND, find_ground(p, step.start, movable(self, p.velocity) * step_seconds()));
#ifdef SEES_OBSTACLES
    put_vec4(my_work, ROW_OBSTACLE, find_obstacle(self, p, step.start));
#endif
}

void enter_grid(Self self) {
#ifdef SEES_MATES
    join_grid();
#endif
}

void search(Self self) {
#ifdef SEES_MATES
    vec3 centre = work_vec3(my_work, ROW_CENTRE), heading = work_vec3(my_work, ROW_HEADING);
    float range = range_of(self), least_cosine = least_cosine_of(self);
    Shortlist list = nobody_listed;
    for (Search search = begin_search(centre, vec3(0.5 * range), false); search.turns > 0;) {
        for (uint nth = 0u, count = search_on(search, false); nth < count; ++nth) {
            uint other = WORK(my_work, ROW_FOUND + nth);
            vec3 offset = work_vec3(other, ROW_CENTRE) - centre;
            shortlist(list, all(bvec2(other != my_work, is_in_view(offset, heading, range, least_cosine))), length(offset) / range, WORK(other, ROW_INDEX));
        }
    }
    uint count = 0u;
    for (; all(bvec2(list.first.x != NOBODY, count < uint(self.mates))); ++count) WORK(my_work, ROW_MATES + count) = work_of(take_first(list));
    WORK(my_work, ROW_MATE_COUNT) = count;
#endif
}

void recall(Self self, inout Particle p, inout Step step) {
    senses.is_aware = true;
#ifdef SEES_MATES
    senses.mates = WORK(my_work, ROW_MATE_COUNT);
#endif
    vec4 ground = looks_down ? work_vec4(my_work, ROW_GROUND) : vec4(0.0);
    senses.has_ground = ground.y > 0.0;
    senses.height = ground.w / max(ground.y, 0.1);
    senses.ground_normal = senses.has_ground ? ground.xyz : upward;
#ifdef SEES_OBSTACLES
    senses.obstacle_normal = work_vec3(my_work, ROW_OBSTACLE);
    senses.danger = work_float(my_work, ROW_OBSTACLE + 3u);
#endif
}

void start_out(Self self, inout Particle p, inout Step step) {}

void settle(Self self, inout Particle p, inout Step step) {
    vec3 forward = direction_or(movable(self, p.velocity), senses.heading);
    if (self.motor == motor_walk && senses.has_ground) {
        vec3 way = movable(self, p.position - step.start), rises = senses.ground_normal / -senses.ground_normal.y;
        way.y = clearance(p) - senses.height + dot(way, rises);
        forward = normalize(forward + upward * dot(forward, rises));
        arrive_at(step.start + way, movable(self, p.velocity), 0.5 * p.radius, p, step);
    }
    // A little smoothing hides the facets of the ground.
    vec4 turn = facing(forward, p.own_lean);
    p.turn = normalize(mix(p.turn * (dot(p.turn, turn) < 0.0 ? -1.0 : 1.0), turn, 1.0 - exp(-20.0 * step_seconds())));
}
#endif
