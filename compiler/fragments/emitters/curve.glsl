/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits evenly along the length of a NURBS curve. Its normals point away from it on all sides.",
  "properties": {
    "points": { "type": "curve", "unit": "m", "help": "Its control points." },
    "degree": {
      "type": "integer", "default": 3, "min": 1, "max": 15,
      "help": "1 joins the points with straight lines. It is lowered if there are too few."
    },
    "weights": { "type": "numbers", "default": [], "help": "One for each point. By default, all are 1." },
    "knots": {
      "type": "numbers", "default": [],
      "help": "As many as points + degree + 1, or two fewer, as in Maya. By default, clamped and uniform."
    }
  }
}
*/
#include "curve.glsl"
#include "placement.glsl"

void shape(Self self, inout Particle p, inout Launch launch) {
    launch.position = curve_point(self.points, along_line(launch, curve_is_closed(self.points)), launch.tangent);
    float turn = launch.u.y * radians(360.0);
    vec3 side = across(launch.tangent);
    launch.normal = side * cos(turn) + cross(launch.tangent, side) * sin(turn);
}
