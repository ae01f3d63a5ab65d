// Turns, as x y z w.

// About a vector, by its length in degrees.
vec4 turn_by(vec3 degrees) {
    float angle = max(length(degrees), 1e-12), half_angle = angle * radians(0.5);
    return vec4(degrees * (sin(half_angle) / angle), cos(half_angle));
}

// First `b`, then `a`.
vec4 turn_after(vec4 a, vec4 b) {
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}
