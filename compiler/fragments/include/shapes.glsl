// The signed distance from a shape that is centred on zero, and its outward normal. Colliders and rigid pieces share these.
#include "direction.glsl"

float distance_to_point(vec3 point, out vec3 normal) {
    normal = direction_or(point, vec3(0.0, 1.0, 0.0));
    return dot(point, normal);
}

// It runs along Y.
float distance_to_line(float half_length, vec3 point, out vec3 normal) {
    point.y -= clamp(point.y, -half_length, half_length);
    normal = direction_or(point, vec3(1.0, 0.0, 0.0));
    return dot(point, normal);
}

// The axis of a vector's greatest component.
vec3 chief_axis(vec3 v) {
    bool on_x = v.x >= max(v.y, v.z), on_y = v.y >= v.z;
    return on_x ? vec3(1.0, 0.0, 0.0) : on_y ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

float distance_to_box(vec3 half_size, vec3 point, out vec3 normal) {
    vec3 beyond = abs(point) - half_size, outward = direction_or(max(beyond, 0.0), chief_axis(beyond));
    normal = mix(outward, -outward, lessThan(point, vec3(0.0)));
    return dot(beyond, outward);
}
