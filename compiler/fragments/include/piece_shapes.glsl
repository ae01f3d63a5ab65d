// Where two pieces touch. The normal leads from the second to the first.
#include "piece_patches.glsl"

#if defined(SOLVING) && defined(HAS_PAIRS)
const Patch no_patch = Patch(vec3(0.0, 1.0, 0.0), mat4x3(0.0), vec4(no_gap));

#ifdef HAS_ROUND_PIECES
float distance_to_core(vec3 core, vec3 point, out vec3 normal) {
#if defined(HAS_BOXES)
    return distance_to_box(core, point, normal);
#elif defined(HAS_CAPSULES)
    return distance_to_line(core.y, point, normal);
#else
    return distance_to_point(point, normal);
#endif
}

// A sphere or a capsule against any shape, in whose frame it works.
Patch round_on(Piece round, Piece other) {
    vec3 middle = (round.position - other.position) * other.axes, nearest = middle, normal;
#ifdef HAS_CAPSULES
    // The distance along a line is convex, so its slope says which half holds the least.
    vec3 half_line = round.axes[1] * other.axes * round.core.y;
    vec2 range = vec2(-1.0, 1.0);
    for (int turn = 0; turn < (round.core.y > 0.0 ? 9 : 0); ++turn) {
        float halfway = 0.5 * (range.x + range.y);
        distance_to_core(other.core, middle + half_line * halfway, normal);
        range = dot(normal, half_line) > 0.0 ? vec2(range.x, halfway) : vec2(halfway, range.y);
    }
    nearest += half_line * (range.x == -1.0 ? -1.0 : range.y == 1.0 ? 1.0 : 0.5 * (range.x + range.y));
#endif
    vec4 gaps = vec4(distance_to_core(other.core, nearest, normal), vec3(no_gap));
    mat4x3 points = mat4x3(nearest, nearest, nearest, nearest);
#ifdef HAS_CAPSULES
    if (round.core.y > 0.0) {
        // It may lie along the other, so both ends of the part that is over that count too.
        vec3 chief = chief_axis(abs(normal)), per = 1.0 / mix(half_line, vec3(1e-9), lessThan(abs(half_line), vec3(1e-9)));
        vec3 width = mix(other.core, vec3(1e9), lessThanEqual(other.core * (1.0 - chief), vec3(0.0))) * abs(per);
        vec3 enters = -middle * per - width, leaves = -middle * per + width, first_normal, last_normal;
        vec2 ends = clamp(vec2(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z))), -1.0, 1.0);
        if (range.x > -1.0 && range.y < 1.0) normal = direction_or(normal - half_line * (dot(normal, half_line) / dot(half_line, half_line)), normal);
        points = mat4x3(middle + half_line * ends.x, middle + half_line * ends.y, nearest, nearest);
        gaps = vec4(distance_to_core(other.core, points[0], first_normal), distance_to_core(other.core, points[1], last_normal), gaps.x, no_gap);
        gaps.xy = mix(gaps.xy, vec2(no_gap), lessThan(normal * mat2x3(first_normal, last_normal), vec2(0.95)));
    }
#endif
    normal = other.axes * normal;
    vec3 shift = other.position - normal * round.radius;
    return Patch(normal, other.axes * points + mat4x3(shift, shift, shift, shift), gaps - (round.radius + other.radius));
}
#endif

#ifdef HAS_BOXES
// Twelve points on a face, of which some are ruled out by a score that is far too low.
struct Candidates {
    mat3x4 x;
    mat3x4 y;
    mat3x4 ruled_out;
};

vec2 best_of(Candidates points, mat3x4 scores) {
    scores += points.ruled_out;
    bvec4 second = greaterThan(scores[1], scores[0]), third = greaterThan(scores[2], max(scores[0], scores[1]));
    vec4 best = max(max(scores[0], scores[1]), scores[2]);
    vec4 x = mix(mix(points.x[0], points.x[1], second), points.x[2], third), y = mix(mix(points.y[0], points.y[1], second), points.y[2], third);
    vec3 early = best.y > best.x ? vec3(x.y, y.y, best.y) : vec3(x.x, y.x, best.x);
    vec3 late = best.w > best.z ? vec3(x.w, y.w, best.w) : vec3(x.z, y.z, best.z);
    return late.z > early.z ? late.xy : early.xy;
}

// The corners of what a parallelogram has in common with a centred rectangle: both ends of each of its edges, cut to
// the rectangle, and the rectangle's own corners.
Candidates clip_face(vec2 middle, vec2 p, vec2 q, vec2 half_size, float inverse_area) {
    const vec4 first = vec4(1.0, -1.0, -1.0, 1.0), second = vec4(1.0, 1.0, -1.0, -1.0);
    vec4 x = middle.x + p.x * first + q.x * second, y = middle.y + p.y * first + q.y * second;
    vec4 way_x = x.yzwx - x, way_y = y.yzwx - y;
    vec4 per_x = 1.0 / mix(way_x, vec4(1e-12), lessThan(abs(way_x), vec4(1e-12))), per_y = 1.0 / mix(way_y, vec4(1e-12), lessThan(abs(way_y), vec4(1e-12)));
    vec4 enters = max(max((-x - sign(per_x) * half_size.x) * per_x, (-y - sign(per_y) * half_size.y) * per_y), 0.0);
    vec4 leaves = min(min((-x + sign(per_x) * half_size.x) * per_x, (-y + sign(per_y) * half_size.y) * per_y), 1.0);
    vec4 own_x = half_size.x * first, own_y = half_size.y * second;
    vec4 along = max(abs((own_x - middle.x) * q.y - (own_y - middle.y) * q.x), abs((own_y - middle.y) * p.x - (own_x - middle.x) * p.y));
    vec4 missed = mix(vec4(0.0), vec4(-1e18), greaterThan(enters, leaves));
    enters = min(enters, 1.0);
    leaves = max(leaves, 0.0);
    return Candidates(mat3x4(x + way_x * enters, x + way_x * leaves, own_x), mat3x4(y + way_y * enters, y + way_y * leaves, own_y),
                      mat3x4(missed, missed, mix(vec4(0.0), vec4(-1e18), greaterThan(along * abs(inverse_area), vec4(1.0)))));
}

// Of the overlap of two faces it takes the deepest corner, the furthest from that, and the furthest to each side.
Patch face_on(Piece box, Piece base, vec3 chief, vec3 normal) {
    mat3 frame = mat3(base.axes * chief.zxy, base.axes * chief.yzx, normal), face = face_towards(box, -normal);
    vec3 origin = base.position + normal * dot(base.core, chief);
    vec3 middle = (box.position + face[0] - origin) * frame, p = face[1] * frame, q = face[2] * frame;
    float area = p.x * q.y - p.y * q.x, inverse_area = 1.0 / (abs(area) < 1e-20 ? 1e-20 : area);
    vec2 slope = vec2(p.z * q.y - q.z * p.y, q.z * p.x - p.z * q.x) * inverse_area;
    Candidates points = clip_face(middle.xy, p.xy, q.xy, vec2(dot(base.core, chief.zxy), dot(base.core, chief.yzx)), inverse_area);
    // The lean settles which is deepest where the faces are level, so that it does not change from step to step.
    vec2 a = best_of(points, points.x * (0.01 - slope.x) + points.y * (0.003 - slope.y));
    mat3x4 x = points.x - a.x, y = points.y - a.y;
    vec2 b = best_of(points, mat3x4(x[0] * x[0] + y[0] * y[0], x[1] * x[1] + y[1] * y[1], x[2] * x[2] + y[2] * y[2]));
    mat3x4 aside = x * (b.y - a.y) - y * (b.x - a.x);
    mat4x2 chosen = mat4x2(a, b, best_of(points, aside), best_of(points, aside * -1.0));
    vec4 gaps = middle.z - dot(slope, middle.xy) + slope * chosen;
    bool overlaps = most_of(max(points.ruled_out[0], points.ruled_out[2])) == 0.0;
    mat4x3 local = mat4x3(chosen[0], 0.5 * gaps.x, chosen[1], 0.5 * gaps.y, chosen[2], 0.5 * gaps.z, chosen[3], 0.5 * gaps.w);
    return Patch(normal, frame * local + mat4x3(origin, origin, origin, origin), overlaps ? gaps : vec4(no_gap));
}

// The gap along the cross product of an edge with each of the second box's axes, in that one's frame. `others` are the
// first box's other two axes, each times the half extent along the remaining one.
vec3 edge_gaps(vec3 edge, vec3 others, vec3 core, vec3 apart) {
    vec3 sines = 1.0 - edge * edge, reach = others + core.yzx * abs(edge.zxy) + core.zxy * abs(edge.yzx);
    return mix((abs(cross(edge, apart)) - reach) * inversesqrt(max(sines, 1e-6)), vec3(-no_gap), lessThan(sines, vec3(2e-3)));
}

Patch edge_on(Piece box, Piece base, vec3 own_axis, vec3 base_axis, vec3 normal, float gap) {
    vec3 way = box.axes * own_axis, base_way = base.axes * base_axis;
    vec3 on_box = box.position - box.axes * (sign(normal * box.axes) * box.core * (1.0 - own_axis));
    vec3 apart = base.position + base.axes * (sign(normal * base.axes) * base.core * (1.0 - base_axis)) - on_box;
    float aligned = dot(way, base_way), along = (dot(apart, way) - aligned * dot(apart, base_way)) / (1.0 - aligned * aligned);
    vec3 point = on_box + way * clamp(along, -dot(box.core, own_axis), dot(box.core, own_axis)) - normal * (0.5 * gap);
    return Patch(normal, mat4x3(point, point, point, point), vec4(gap, vec3(no_gap)));
}

float most_of(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// By the separating axis with the widest gap, unless that is beyond `reach`. The second box's faces are preferred to
// the first's, and both to edges.
Patch box_on(Piece box, Piece base, float reach) {
    mat3 axes = transpose(base.axes) * box.axes, sizes = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2]));
    vec3 between = box.position - base.position, apart = between * base.axes;
    vec3 base_gaps = abs(apart) - base.core - sizes * box.core, own_gaps = abs(apart * axes) - box.core - base.core * sizes;
    mat3 edges = mat3(edge_gaps(axes[0], sizes[2] * box.core.y + sizes[1] * box.core.z, base.core, apart),
                      edge_gaps(axes[1], sizes[0] * box.core.z + sizes[2] * box.core.x, base.core, apart),
                      edge_gaps(axes[2], sizes[1] * box.core.x + sizes[0] * box.core.y, base.core, apart));
    vec3 widest = vec3(most_of(edges[0]), most_of(edges[1]), most_of(edges[2]));
    float face_gap = max(most_of(base_gaps), most_of(own_gaps)), edge_gap = most_of(widest), slack = 0.005 * thickness_of(box.core, 0.0);
    if (max(face_gap, edge_gap) > reach) return no_patch;

    bool is_own = most_of(own_gaps) > most_of(base_gaps) + slack;
    vec3 chief = chief_axis(is_own ? own_gaps : base_gaps), normal = is_own ? box.axes * chief : base.axes * chief;
    normal *= dot(normal, between) < 0.0 ? -1.0 : 1.0;
    Patch touch = face_on(is_own ? base : box, is_own ? box : base, chief, is_own ? -normal : normal);
    touch.normal = normal;
    if (edge_gap <= face_gap + slack) return touch;
    vec3 own_axis = chief_axis(widest), base_axis = chief_axis(edges * own_axis);
    vec3 crossed = normalize(cross(box.axes * own_axis, base.axes * base_axis));
    crossed *= dot(crossed, between) < 0.0 ? -1.0 : 1.0;
    // Edges that cross at so flat an angle are among the corners of the faces' overlap.
    bool is_flat = all(bvec2(dot(crossed, normal) > 0.97, least_of(touch.gaps) < no_gap));
    return is_flat ? touch : edge_on(box, base, own_axis, base_axis, crossed, edge_gap);
}
#endif

Patch patch_between(Piece first, Piece second, float reach) {
    Patch touch = no_patch;
#ifdef HAS_BOXES
    if (is_box(first) && is_box(second)) touch = box_on(first, second, reach);
#endif
#ifdef HAS_ROUND_PIECES
    if (!is_box(first) || !is_box(second)) {
        touch = round_on(is_box(first) ? second : first, is_box(first) ? first : second);
        touch.normal *= is_box(first) ? -1.0 : 1.0;
    }
#endif
    return touch;
}
#endif
