// Directions and lengths.

vec3 direction_or(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-30 ? v * inversesqrt(squared) : fallback;
}

// Zero stays zero.
vec3 with_length(vec3 v, float wanted) {
    return v * (wanted / sqrt(max(dot(v, v), 1e-30)));
}

// `v`, shortened to at most `most`.
vec3 limited(vec3 v, float most) {
    return v * min(most * inversesqrt(max(dot(v, v), 1e-30)), 1.0);
}

// Some unit vector at right angles to a unit vector.
vec3 across(vec3 axis) {
    return normalize(abs(axis.x) > abs(axis.z) ? vec3(-axis.y, axis.x, 0.0) : vec3(0.0, -axis.z, axis.y));
}

// The shortest turn that takes +Y to a unit vector.
mat3 turn_up_to(vec3 up) {
    if (up.y < -0.9999) return mat3(1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, -1.0);
    vec2 lean = up.xz / (1.0 + up.y);
    return mat3(vec3(1.0 - up.x * lean.x, -up.x, -up.x * lean.y), up, vec3(-up.z * lean.x, -up.z, 1.0 - up.z * lean.y));
}

// Spreads two uniform numbers evenly over the directions within `half_angle` radians of the unit vector `axis`.
vec3 within_cone(vec3 axis, float half_angle, vec2 uniforms) {
    float chord = sin(0.5 * half_angle), drop = uniforms.x * (2.0 * chord * chord);
    float outward = sqrt(max(drop * (2.0 - drop), 0.0)), turn = (uniforms.y - 0.5) * radians(360.0);
    vec3 side = across(axis);
    return axis * (1.0 - drop) + side * (outward * cos(turn)) + cross(axis, side) * (outward * sin(turn));
}
