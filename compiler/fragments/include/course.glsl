// How a node moves in the course of a step.
#include "frame.glsl"

struct Course {
    Frame start;
    Frame end;
    bool moves;
};

// A sweep sets it if its contact lies further along the surface that the path starts on.
bool contact_is_bend = false;

// How far a value went in this step, from where it is at the ends of the steps around it. A jump is not motion.
vec3 steady_change(vec3 before, vec3 start, vec3 end, vec3 after) {
    vec3 change = end - start, earlier = start - before;
    return mix(change, earlier, greaterThan(abs(change), 4.0 * max(abs(earlier), abs(after - end))));
}

// `seconds` are those that are left of the step.
vec3 course_into(Course course, vec3 point, float seconds) {
    vec3 local = point_into(course.end, point);
    if (course.moves) local += (point_into(course.start, point) - local) * (seconds / step_seconds());
    return local;
}

// Of a point that is fixed in the node.
vec3 course_velocity(Course course, vec3 local) {
    if (!course.moves) return vec3(0.0);
    return (point_from(course.end, local) - point_from(course.start, local)) / step_seconds();
}

// Undoes course_into(), to within rounding: any less, and a mesh that turns would leak.
vec3 course_from(Course course, vec3 local, float seconds) {
    vec3 point = point_from(course.end, local);
    if (!course.moves) return point;
    float share = seconds / step_seconds();
    mat3 rows = course.end.axes * ((1.0 - share) / course.end.scale) + course.start.axes * (share / course.start.scale);
    mat3 undo = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float volume = max(dot(rows[0], undo[0]), 1e-3 / (course.end.scale * course.end.scale * course.end.scale));
    return point + undo * (local - course_into(course, point, seconds)) / volume;
}

// A distance in a frame that rounding stays well below, near a point that is given both in the system and in it.
float skin_at(Frame frame, vec3 point, vec3 local) {
    return 5e-6 * (1.0 + dot(abs(point), vec3(1.0 / frame.scale)) + dot(abs(local), vec3(1.0)));
}
