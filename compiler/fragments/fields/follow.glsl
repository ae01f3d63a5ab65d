/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to go along a curve, from wherever they join it. They go round and round one that is closed.",
  "uses": ["goal"],
  "properties": {
    "points": { "type": "curve", "unit": "m", "default": [[-5, 0, 0], [5, 0, 0]], "help": "Its control points." },
    "degree": { "type": "integer", "default": 3, "min": 1, "max": 15, "help": "1 joins them by straight lines." },
    "lead": { "type": "float", "unit": "s", "default": 1, "min": 0.01, "help": "They head for the point that is so far ahead. With more, they cut corners." }
  },
  "attributes": {
    "own_share": { "type": "float", "help": "How far along the curve it has got." },
    "own_length": { "type": "float", "help": "Of the curve." }
  }
}
*/
#include "curve.glsl"

float kept_on_curve(Self self, float share) {
    return curve_is_closed(self.points) ? fract(share) : clamp(share, 0.0, 1.0);
}

void birth(Self self, inout Particle p, Birth at) {
    vec3 place = point_into(own_frame(self), p.position), tangent, last = curve_point(self.points, 0.0, tangent);
    float nearest = distance(last, place);
    for (float share = 1.0 / 32.0; share <= 1.0; share += 1.0 / 32.0) {
        vec3 point = curve_point(self.points, share, tangent);
        p.own_length += distance(last, point);
        p.own_share = distance(point, place) < nearest ? share : p.own_share;
        nearest = min(nearest, distance(point, place));
        last = point;
    }
}

Urge want(Self self, Frame frame, inout Particle p) {
    vec3 tangent, point = curve_point(self.points, p.own_share, tangent);
    float whole = max(p.own_length, 1e-6), speed = gait.speed / frame.scale;
    float gained = clamp(dot(point_into(frame, p.position) - point, tangent), 0.0, 4.0 * speed * step_seconds());
    p.own_share = kept_on_curve(self, p.own_share + gained / whole);
    vec3 aim = curve_point(self.points, kept_on_curve(self, p.own_share + speed * self.lead / whole), tangent);
    return Urge(limited((point_from(frame, aim) - p.position) * (2.0 / self.lead), gait.speed), 1.0);
}
