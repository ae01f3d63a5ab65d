// Unit vectors.

vec3 direction_or(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-30 ? v * inversesqrt(squared) : fallback;
}

// Spreads two uniform numbers evenly over the directions within `half_angle` radians of the unit vector `axis`.
vec3 within_cone(vec3 axis, float half_angle, vec2 uniforms) {
    float chord = sin(0.5 * half_angle), drop = uniforms.x * (2.0 * chord * chord);
    float outward = sqrt(max(drop * (2.0 - drop), 0.0)), turn = (uniforms.y - 0.5) * radians(360.0);
    vec3 side = normalize(abs(axis.x) > abs(axis.z) ? vec3(-axis.y, axis.x, 0.0) : vec3(0.0, -axis.z, axis.y));
    return axis * (1.0 - drop) + side * (outward * cos(turn)) + cross(axis, side) * (outward * sin(turn));
}
