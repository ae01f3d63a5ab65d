/* rparticle fragment 1
{
  "kind": "field",
  "help": "Moves particles round its +Y axis, away from it and along it, on top of their own velocity.",
  "properties": {
    "speed": { "type": "float", "unit": "degrees/s", "default": 90, "help": "Anticlockwise, seen from above." },
    "radial": {
      "type": "float", "unit": "m/s", "default": 0,
      "help": "Away from what its distances are measured from. Below zero, particles stop when they get there."
    },
    "axial": { "type": "float", "unit": "m/s", "default": 0, "help": "Along +Y." }
  },
  "defaults": { "distance_from": "axis" }
}
*/
#include "direction.glsl"
#include "drift.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    vec3 from = point_into(frame, step.from), outward = from;
    if (self.distance_from == distance_from_axis) outward.y = 0.0;
    if (self.distance_from == distance_from_plane) outward.xz = vec2(0.0);
    vec3 way = direction_or(outward, vec3(0.0)) * max(self.radial * step.seconds, -length(outward));
    // The chord of the turn, in a form whose rounding does not widen the circle.
    float angle = radians(self.speed) * step.seconds, chord = sin(0.5 * angle);
    vec2 arm = from.xz + way.xz;
    way.xz += vec2(arm.y, -arm.x) * sin(angle) - arm * (2.0 * chord * chord);
    way.y += self.axial * step.seconds;
    add_drift(step, vector_from(frame, way));
}
