/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "A ribbon along the path that each particle has just taken. It remembers eight places, so sharp turns are rounded.",
  "uses": ["band", "thin"],
  "vertices": [6, "segments"],
  "properties": {
    "duration": {
      "type": "float", "unit": "s", "default": 0.3, "min": 0, "sampled": "birth", "help": "How far back in time it reaches."
    },
    "segments": { "type": "integer", "fixed": true, "default": 16, "min": 1, "max": 256, "help": "The pieces that it is drawn in." }
  },
  "attributes": {
    "own_a": { "type": "position", "help": "Where it was at the last whole multiple of an interval, and at those before." },
    "own_b": { "type": "position" },
    "own_c": { "type": "position" },
    "own_d": { "type": "position" },
    "own_e": { "type": "position" },
    "own_f": { "type": "position" },
    "own_g": { "type": "position" },
    "own_h": { "type": "position" }
  }
}
*/
#include "hermite.glsl"

float interval_of(Self self) {
    return max(self.duration / 6.0, 1.001 * step_seconds());
}

// Whole intervals in an age that is given in ticks, so that steps and draws agree on it.
float intervals_in(Self self, uint ticks) {
    return floor(float(ticks) * (step_seconds() / (float(TICKS_PER_STEP) * interval_of(self))));
}

uint ticks_of(Particle p) {
    return record_uint(RECORD_STEPS) * TICKS_PER_STEP - p.birth_tick;
}

void birth(Self self, inout Particle p, Birth at) {
    p.own_a = p.own_b = p.own_c = p.own_d = p.own_e = p.own_f = p.own_g = p.own_h = p.position;
}

vec3 stepped_to;

void stepped(Self self, inout Particle p, inout Step step) {
    stepped_to = p.position;
    float intervals = intervals_in(self, ticks_of(p));
    if (intervals == intervals_in(self, max(ticks_of(p), TICKS_PER_STEP) - TICKS_PER_STEP)) return;
    p.own_h = p.own_g;
    p.own_g = p.own_f;
    p.own_f = p.own_e;
    p.own_e = p.own_d;
    p.own_d = p.own_c;
    p.own_c = p.own_b;
    p.own_b = p.own_a;
    p.own_a = mix(p.position, step.start, clamp((p.age - intervals * interval_of(self)) / step_seconds(), 0.0, 1.0));
}

// It jumps with its particle.
void relocate(Self self, inout Particle p, inout Step step) {
    if (p.position == stepped_to) return;
    vec3 jump = p.position - stepped_to;
    p.own_a += jump, p.own_b += jump, p.own_c += jump, p.own_d += jump;
    p.own_e += jump, p.own_f += jump, p.own_g += jump, p.own_h += jump;
}

// A place in the world, and the particle's age there. The first, at -1, is where it is drawn.
vec4 knot(Self self, Particle p, int nth, float newest) {
    vec3 early = nth < 2 ? (nth == 0 ? p.own_a : p.own_b) : (nth == 2 ? p.own_c : p.own_d);
    vec3 late = nth < 6 ? (nth == 4 ? p.own_e : p.own_f) : (nth == 6 ? p.own_g : p.own_h);
    float age = max(newest - float(min(nth, 7)), 0.0) * interval_of(self);
    // One that is too near the head to say much of the path is left out.
    if (nth < 0 || age > p.age - 0.05 * interval_of(self) && age > 0.0) return vec4(p.position, p.age);
    return vec4(point_to_world(nth < 4 ? early : late, step_seconds()), age);
}

void locate(Self self, inout Particle p, uint index) {
    p.along = band_uv(index, self.segments).y;
}

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    float newest = intervals_in(self, ticks_of(p)), age = p.age - p.along * min(self.duration, p.age);
    int nth = clamp(int(newest - floor(min(age, max(p.age - 0.06 * interval_of(self), 0.0)) / interval_of(self))), 0, 7);
    vec4 later = knot(self, p, nth - 2, newest), b = knot(self, p, nth - 1, newest);
    vec4 a = knot(self, p, nth, newest), earlier = knot(self, p, nth + 1, newest);
    float span = max(b.w - a.w, 1e-9), through = clamp((age - a.w) / span, 0.0, 1.0);
    Hermite curve = Hermite(a.xyz, (b.xyz - earlier.xyz) * (span / max(b.w - earlier.w, span)),
                            b.xyz, (later.xyz - a.xyz) * (span / max(later.w - a.w, span)));
    vec3 middle = hermite_point(curve, through);
    float metres = distance(middle, b.xyz);
    for (int i = 0; i < nth; ++i) metres += distance(knot(self, p, i - 1, newest).xyz, knot(self, p, i, newest).xyz);

    float across = band_uv(index, self.segments).x;
    float width = widened(self, view, middle, look.size.x * taper_at(self, p.along), v);
    face_camera(view, middle, direction_or(hermite_slope(curve, through), view.up), (across - 0.5) * width, v);
    map_band(self, across, p.along, metres, v);
    v.color = look.color;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    for (int i = 0; i < 8; ++i) extent = max(extent, distance(p.position, knot(self, p, i, 0.0).xyz));
    // The curve swings a little wide of its knots.
    extent = 1.1 * extent + 0.5 * look.size.x;
}
