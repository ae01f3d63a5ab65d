/* rparticle fragment 1
{
  "strips": true,
  "vertices": [6, "smoothing"],
  "properties": {
    "strip": {
      "type": "choice", "choices": ["parent", "emitter", "burst"], "default": "parent",
      "help": "Particles are joined, in the order of birth, if they have this in common. Those without a parent go by their emitter."
    },
    "smoothing": {
      "type": "integer", "fixed": true, "default": 4, "min": 1, "max": 64, "help": "Pieces of the curve from each particle to the next."
    },
    "break_distance": {
      "type": "float", "unit": "m", "default": "none", "min": 0, "words": { "none": 1e18 },
      "help": "Particles that are further apart are not joined. Nor are those on either side of a teleport of the effect."
    }
  },
  "attributes": { "own_strip": { "type": "uint", "help": "The same for all of a strip." } }
}
*/
// Each particle draws the stretch from itself to the next older one. Both ends of a strip are trimmed by age, so that
// it grows and shrinks smoothly as particles come and go.
#include "direction.glsl"
#include "frame.glsl"
#include "hermite.glsl"
#include "quad.glsl"
#include "strips.glsl"

// Where in its stretch the vertex is, and how far from the head in the world.
float through, metres;

void join_strip(Self self, inout Particle p, Birth at) {
    uint own = self.strip == strip_emitter ? 0u : at.parent.id;
    if (!LOCAL_SPACE && !at.triggered) own = 0x200000u | record_uint(RECORD_FLAGS) >> INSTANCE_TELEPORTS_SHIFT;
    if (self.strip == strip_burst && at.count > 0u) own = at.triggered ? at.parent.key : at.serial - at.index + 1u;
    p.own_strip = at.source << 22 | own & 0x3fffffu;
}

float age_at(int place) {
    return seconds_since(strip_particle(place).birth_tick) - rewind_seconds();
}

void locate(Self self, inout Particle p, uint index) {
    int place = strip_place(), last = strip_last();
    float young = age_at(place), old = age_at(place + 1), head = age_at(0), tail = age_at(last);
    float first = max(head, 0.0), gone_at = strip_particle(last).lifetime - step_seconds() - (tail - age_at(last - 1));
    float end = max(min(gone_at, tail), first);
    through = grid_uv(index, 1, self.smoothing).y;
    float age = clamp(mix(young, old, through), first, end);
    if (old > young) through = clamp((age - young) / (old - young), 0.0, 1.0);
    if (place == last) through = 0.0;

    p.along = end > first ? (age - first) / (end - first) : (float(place) + through) / float(max(last, 1));
    p.birth_tick -= uint(int(float(int(p.birth_tick - strip_particle(place + 1).birth_tick)) * through + 0.5));
    float unborn = (first - head) / max(age_at(1) - head, 1e-9) * strip_way(1);
    metres = mix(strip_way(place), strip_way(place + 1), through) - unborn;
    if (LOCAL_SPACE) metres *= pose(ANCHOR_EFFECT, AT_END).scale;
}

Particle shown_at(int offset) {
    Particle knot = strip_particle(strip_place() + offset);
    appear(knot);
    return knot;
}

// The look of the vertex, between that of its particle and that of the next.
Look blended(Particle p, Look look) {
    Particle next = strip_particle(strip_place() + 1);
    next.along = p.along;
    next.birth_tick = p.birth_tick;
    Look other = appear(next);
    look.size = mix(look.size, other.size, through);
    look.color = mix(look.color, other.color, through);
    return look;
}

// Whether the four particles round the stretch are joined: the first two, the middle two and the last two.
bvec3 joins(Self self, vec3 before, vec3 a, vec3 b, vec3 after) {
    float most = self.break_distance * pose(ANCHOR_EFFECT, AT_END).scale;
    int place = strip_place(), last = strip_last();
    return bvec3(place > 0 && distance(before, a) <= most, place < last && distance(a, b) <= most,
                 place + 1 < last && distance(b, after) <= most);
}

// A Catmull-Rom spline, held back where a long stretch meets a short one.
Hermite curve_through(bvec3 joined, vec3 before, vec3 a, vec3 b, vec3 after) {
    float most = 1.5 * distance(a, b);
    return Hermite(a, joined.x ? limited(0.5 * (b - before), most) : b - a,
                   b, joined.z ? limited(0.5 * (after - a), most) : b - a);
}
