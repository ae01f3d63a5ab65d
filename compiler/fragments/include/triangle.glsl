// Where a point or a path meets a triangle, of a collider or of a spring body.
#include "direction.glsl"

vec3 nearest_on_edge(vec3 offset, vec3 edge) {
    return offset - edge * clamp(dot(offset, edge) / max(dot(edge, edge), 1e-30), 0.0, 1.0);
}

// The shortest way from a triangle to a point. Its corners are 0, `b` and `c`, and `normal` is that of its front.
vec3 away_from_triangle(vec3 point, vec3 b, vec3 c, vec3 normal) {
    float over = min(min(dot(point, cross(normal, b)), dot(point, cross(c, normal))),
                     dot(point - b, cross(normal, c - b)));
    if (over >= 0.0) return normal * dot(point, normal);
    vec3 first = nearest_on_edge(point, b), second = nearest_on_edge(point, c);
    vec3 third = nearest_on_edge(point - b, c - b);
    if (dot(second, second) < dot(first, first)) first = second;
    return dot(third, third) < dot(first, first) ? third : first;
}

// Advances from one plane that parts the particle from the triangle to the next, until it touches or gets past.
// If it touches before `share` of the path, that and the contact are replaced. `b` and `c` are measured from `a`.
void sweep_triangle(vec3 a, vec3 b, vec3 c, Path path, inout float share, inout Contact contact) {
    vec3 from = path.from - a, way = path.to - path.from, front = direction_or(cross(b, c), vec3(0.0, 1.0, 0.0));
    float height = dot(from, front), slack = 0.5 * path.skin, reach = path.radius + path.skin;
    // What is born on the surface is in front of it.
    vec3 face = height < -0.5 * slack ? -front : front, normal = face, point = from;
    float gap = dot(from, face) - reach, t = 0.0;
    bool touches = false;
    for (int turn = 0; turn <= 6; ++turn) {
        float closing = -dot(way, normal);
        if (gap - closing * (1.0 - t) > -slack) return;
        if (gap > 0.0) {
            t += gap / closing;
            gap = 0.0;
        }
        point = from + way * t;
        if (t >= share && !(path.wants_nearest && t == 0.0)) return;
        if (touches || turn == 6) break;
        vec3 away = away_from_triangle(point, b, c, front), aside = away - face * dot(away, face);
        // Within rounding of the face it meets the face, so that the seams of a flat surface cannot be felt.
        if (dot(aside, aside) <= slack * slack) {
            normal = dot(away, face) < -0.5 * slack ? -face : face;
            gap = dot(point, normal) - reach;
        } else {
            normal = normalize(away);
            gap = length(away) - reach;
        }
        touches = gap < slack;
    }
    // The deeper it starts, the earlier that counts as.
    if (path.wants_nearest && t == 0.0) t = min(gap, 0.0);
    if (path.wants_nearest && t >= share) return;
    share = t;
    contact = Contact(a + point - normal * gap, normal);
}
