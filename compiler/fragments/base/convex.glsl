/* rparticle fragment 1
{
  "needs": ["distance_to"],
  "vertices": 7200,
  "properties": {
    "side": {
      "type": "choice", "choices": ["birth", "outside", "inside"], "default": "birth",
      "help": "Which side it keeps particles on: that of their birth, or one for all, which takes no storage."
    }
  },
  "attributes": { "own_inside": { "type": "uint", "help": "1 if it was born inside." } }
}
*/
// Sweeps a convex shape, of which it knows only the signed distance. Along a line that is a convex function, so
// Newton's method closes in on the surface from the outside and never steps over it.
#include "course.glsl"
#include "quad.glsl"

float distance_to(Self self, vec3 point, out vec3 normal);

const int most_turns = 16;

void birth(Self self, inout Particle p, Birth at) {
    Frame frame = own_frame_after(self, at.delay);
    frame.scale *= self.scale;
    vec3 local = point_into(frame, p.position), normal;
    if (self.side == side_birth) {
        p.own_inside = uint(distance_to(self, local, normal) < -0.25 * skin_at(frame, p.position, local));
    }
}

bool is_kept_inside(Self self, Particle p) {
    return self.side == side_birth ? p.own_inside != 0u : self.side == side_inside;
}

// The first turn of the sweep, with a margin.
bool may_touch(Self self, Particle p, Path path) {
    bool inside = is_kept_inside(self, p);
    vec3 normal;
    float gap = distance_to(self, inside ? path.to : path.from, normal);
    return (inside ? -gap : gap + dot(path.to - path.from, normal)) < path.radius + path.skin;
}

// From outside it starts at the path's start, and from inside at its end.
bool sweep(Self self, Particle p, Path path, out Contact contact) {
    bool inside = is_kept_inside(self, p);
    float reach = path.radius + path.skin, slack = 0.5 * path.skin;
    vec3 way = path.to - path.from, point = path.from, wall = vec3(0.0), normal;
    float gap = distance_to(self, point, normal) - reach, left = 1.0;
    if (inside) {
        // A particle that is too large for the shape keeps to its middle, rather than being thrown from wall to wall.
        vec3 unused;
        float depth = -distance_to(self, vec3(0.0), unused), fits = depth >= 0.0 ? min(reach, 0.99 * depth) : reach;
        if (gap + reach + fits > -2.0 * path.skin) wall = normal;
        reach = -fits;
        way = -way;
        point = path.to;
        gap = distance_to(self, point, normal) - reach;
    }
    bool hits = inside ? gap > slack : gap + dot(way, normal) < -slack;
    for (int turn = 0; turn < most_turns && hits && gap > slack; ++turn) {
        // One that slides round a curved wall leaves it at a tangent, so it has to meet the wall further on.
        if (dot(normal, wall) > 0.9 && gap < 0.25 * length(way)) break;
        float closing = -dot(way, normal);
        if (closing <= 0.0) break;
        float advance = min(gap / closing, left);
        point += way * advance;
        left -= advance;
        vec3 next_normal;
        float next_gap = distance_to(self, point, next_normal) - reach;
        // At the inside of an edge the next normal may be that of a wall which it is not heading for.
        if (inside && dot(way, next_normal) >= 0.0) {
            gap -= closing * advance;
            break;
        }
        gap = next_gap;
        normal = next_normal;
        if (!inside) hits = gap + dot(way, normal) * left < -slack;
        if (left <= 0.0) break;
    }
    contact_is_bend = dot(normal, wall) > 0.9;
    contact = Contact(point - normal * gap, inside ? -normal : normal);
    return hits;
}

// The nearest points to a globe that is far away. None of those is on a plane of symmetry, so corners stay sharp.
vec3 outline_point(Self self, uint index, float extent, out vec3 normal) {
    vec2 angles = (grid_uv(index, 48, 25) + vec2(0.5 / 48.0, 0.0)) * radians(vec2(360.0, 180.0));
    vec3 far = vec3(sin(angles.x) * sin(angles.y), cos(angles.y), cos(angles.x) * sin(angles.y)) * (300.0 * extent + 1.0);
    float gap = distance_to(self, far, normal);
    return far - normal * gap;
}

void outline(Self self, uint index, inout Vertex v) {
    vec3 middle = vec3(0.0), normal;
    float extent = 1e3 * sqrt(3.0) - distance_to(self, vec3(1e3), normal);
    for (uint corner = 0u; corner < 3u; ++corner) middle += outline_point(self, index / 3u * 3u + corner, extent, normal) / 3.0;
    v.position = outline_point(self, index, extent, v.normal);
    // A triangle that lies in the surface is part of a flat face.
    if (abs(distance_to(self, middle, normal)) < 1e-4 * extent) v.normal = normal;
    v.uv = vec2(0.5);
}
