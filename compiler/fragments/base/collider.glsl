/* rparticle fragment 1
{
  "kind": "collider",
  "uses": ["placed"],
  "needs": ["sweep"],
  "properties": {
    "scale": { "type": "float", "default": 1, "min": 1e-6, "help": "Multiplies its size." },
    "restitution": {
      "type": "float", "default": 0.5, "min": 0,
      "help": "The share of its speed into the surface that a particle gets back."
    },
    "friction": { "type": "float", "default": 0.2, "min": 0, "help": "Coulomb's coefficient." },
    "life_loss": {
      "type": "float", "default": 0, "min": 0, "max": 1, "help": "The share of its lifetime that each hit costs a particle."
    },
    "response": {
      "type": "choice", "choices": ["bounce", "kill", "stick"], "default": "bounce",
      "help": "What becomes of a particle that hits."
    },
    "show": {
      "type": "choice", "choices": ["solid", "inside", "hidden"], "default": "solid",
      "help": "How previews draw it. Inside leaves out its near side, to show what it holds. Games never draw it."
    }
  },
  "attributes": {
    "stuck": { "type": "uint", "help": "0, or one more than the index of the collider that it sticks to." },
    "touching": { "type": "uint", "help": "1 if it met a surface in its last step." }
  }
}
*/
#include "contact.glsl"
#include "course.glsl"

Course own_course(Self self, Particle p) {
    vec3 moved = vec3(0.0), turned = vec3(0.0);
    float grown = 0.0;
    if (!position_is_steady || !rotation_is_steady || !scale_is_steady) {
        float began = record_float(RECORD_TIME_START);
        Self before = self_at(p, began - step_seconds()), start = self_at(p, began);
        Self after = self_at(p, time_now() + step_seconds());
        if (!position_is_steady) moved = steady_change(before.position, start.position, self.position, after.position);
        if (!rotation_is_steady) turned = steady_change(before.rotation, start.rotation, self.rotation, after.rotation);
        if (!scale_is_steady) {
            grown = steady_change(vec3(before.scale), vec3(start.scale), vec3(self.scale), vec3(after.scale)).x;
        }
    }
    Frame start = frame_on(anchor_frame(self.anchor, AT_START), self.position - moved, self.rotation - turned);
    Frame end = own_frame(self);
    start.scale *= max(self.scale - grown, 1e-6);
    end.scale *= self.scale;
    bool moves = any(bvec4(anchor_moves(self.anchor), moved != vec3(0.0), turned != vec3(0.0), grown != 0.0));
    return Course(start, end, moves);
}

// The path is swept as the collider sees it, so a collider that moves misses nothing either.
Path path_seen_on(Course course, Particle p, Step step) {
    vec3 from = course_into(course, step.safe, step.seconds);
    return Path(from, point_into(course.end, p.position), p.radius / course.end.scale, skin_at(course.end, step.safe, from),
                false);
}

// What may_touch() is handed.
Path whole_path(Self self, Particle p, Step step) {
    return path_seen_on(own_course(self, p), p, step);
}

void sweep_on(Self self, Course course, Particle p, inout Step step) {
    Frame frame = course.end;
    Path path = path_seen_on(course, p, step);
    vec3 from = path.from, to = path.to;
    Contact contact;
    contact_is_bend = false;
    if (!sweep(self, p, path, contact)) return;

    float height = dot(from - contact.point, contact.normal), end_height = dot(to - contact.point, contact.normal);
    // Sliding along a surface that it has hit already, it can dip behind it by rounding.
    if (end_height >= (step.hits > 0u ? -0.2 * path.skin : 0.0)) return;
    float share = height > 0.0 ? height / (height - end_height) : 0.0;
    if (share >= step.hit.share) return;

    vec3 local = from + (to - from) * share, normal = frame.axes * contact.normal;
    local -= contact.normal * dot(local - contact.point, contact.normal);
    vec3 velocity = course_velocity(course, local);
    // A surface that turns under a particle must lift it by just what the sweep sees, or the hit is found again.
    if (course.moves && share < 0.01 && step.seconds > 0.01 * step_seconds()) {
        velocity += normal * dot((point_from(frame, from) - step.safe) / step.seconds - velocity, normal);
    }
    height = height * frame.scale + dot(step.from - step.safe, normal);
    float seconds = time_to_reach(step, height, end_height * frame.scale, normal, velocity);
    float left = step.seconds - seconds;
    step.hit = Hit(share, seconds, course_from(course, local, left), point_from(frame, local) - velocity * left, normal,
                   velocity, self.index, self.restitution, self.friction, self.life_loss,
                   self.response == response_kill, self.response == response_stick,
                   any(bvec2(contact_is_bend, step.support != vec3(0.0))));
}

// A type that defines HAS_PARTS is made of shapes that each take a course of their own.
void collide(Self self, inout Particle p, inout Step step) {
    if (p.stuck != 0u || step.is_held) return;
    Course course = own_course(self, p);
#ifdef HAS_PARTS
    Path path = path_seen_on(course, p, step);
    for (uint part = 0u; part < part_count(self); ++part) {
        if (may_meet_part(self, part, path)) {
            float earliest = step.hit.share;
            sweep_on(self, select_part(self, part, course), p, step);
            if (self.response == response_stick && step.hit.share < earliest) p.own_holder = part_tag(self, part);
        }
    }
#else
    sweep_on(self, course, p, step);
#endif
}

#ifdef SOLVING
void feel_on(Self self, Course course, Particle p, Step step, inout Touch touch) {
    Path path = path_seen_on(course, p, step);
    path.wants_nearest = true;
    Contact contact;
    if (!sweep(self, p, path, contact)) return;
    float height = dot(path.from - contact.point, contact.normal) + path.radius;
    float end_height = (height + dot(path.to - path.from, contact.normal)) * course.end.scale;
    if (touch.is_found && end_height >= touch.end_height) return;
    touch = Touch(true, false, course.end.axes * contact.normal, height * course.end.scale, end_height,
                  course_velocity(course, path.from - contact.normal * height), self.friction, self.restitution);
}

// A solver's probe is swept as a particle would be.
void feel_for_solver(Self self, Particle p, Step step, inout Touch touch) {
    Course course = own_course(self, p);
#ifdef HAS_PARTS
    Path path = path_seen_on(course, p, step);
    for (uint part = 0u; part < part_count(self); ++part) {
        if (may_meet_part(self, part, path)) feel_on(self, select_part(self, part, course), p, step, touch);
    }
#else
    feel_on(self, course, p, step, touch);
#endif
}

// The response to a contact that the solver has dealt with.
void answer_solver(Self self, inout Particle p, inout Step step) {
    if (step.hits > 0u || step.impact.collider != self.index) return;
    if (self.response != response_bounce) step.impact.happened = true;
    if (self.response == response_kill) step.dead = true;
    if (self.response == response_stick) {
        p.stuck = self.index + 1u;
        step.safe = p.position;
        step.seconds = 0.0;
    }
    if (self.life_loss > 0.0 && step.impact.happened) p.lost += self.life_loss;
}
#endif

void respond(Self self, inout Particle p, inout Step step) {
#if defined(HAS_DRIFT) || defined(HAS_PACE)
    resolve_hit(p, step, true);
#else
    resolve_hit(p, step, false);
#endif
}

void resume(Self self, inout Particle p, inout Step step) {
    leave_hit(p, step);
}

void end_step(Self self, inout Particle p, inout Step step) {
    p.touching = min(step.hits, 1u);
    if (self.response == response_stick && p.stuck == self.index + 1u) {
        Course course = own_course(self, p);
#ifdef HAS_PARTS
        // It goes with its part, and is let go when that is gone.
        uint holder = ~0u;
        for (uint part = 0u; part < part_count(self); ++part) holder = part_tag(self, part) == p.own_holder ? part : holder;
        if (p.own_holder != 0u && holder != ~0u) course = select_part(self, holder, course);
        if (p.own_holder != 0u && holder == ~0u) p.stuck = 0u;
#endif
        vec3 local = course_into(course, step.safe, step.seconds);
        p.position = course.moves ? point_from(course.end, local) : step.safe;
        p.velocity = course_velocity(course, local);
    }
}

void place_outline(Self self, inout Vertex v) {
    Frame frame = own_frame(self);
    v.position = point_from(frame, v.position * self.scale);
    v.normal = frame.axes * v.normal;
}
