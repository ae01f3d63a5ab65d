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

vec4 turn_back(vec4 turn) {
    return vec4(-turn.xyz, turn.w);
}

vec3 turned_by(vec4 turn, vec3 v) {
    return v + cross(turn.xyz * 2.0, cross(turn.xyz, v) + v * turn.w);
}

// It goes on about a vector, by its length in radians, which is small.
vec4 turn_on(vec4 turn, vec3 by) {
    return normalize(turn_after(vec4(by * (0.5 + dot(by, by) * (1.0 / 24.0)), 1.0), turn));
}

// Each row is the turn times one of its own components, so the one with the largest is the most precise.
vec4 turn_of_axes(mat3 m) {
    vec3 sums = vec3(m[1].z + m[2].y, m[2].x + m[0].z, m[0].y + m[1].x);
    vec3 twists = vec3(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
    float trace = m[0].x + m[1].y + m[2].z;
    vec3 squares = 1.0 - trace + 2.0 * vec3(m[0].x, m[1].y, m[2].z);
    vec4 row = vec4(twists, 1.0 + trace);
    float most = max(max(squares.x, squares.y), max(squares.z, row.w));
    row = squares.x == most ? vec4(squares.x, sums.z, sums.y, twists.x) : row;
    row = squares.y == most ? vec4(sums.z, squares.y, sums.x, twists.y) : row;
    return normalize(squares.z == most ? vec4(sums.y, sums.x, squares.z, twists.z) : row);
}
