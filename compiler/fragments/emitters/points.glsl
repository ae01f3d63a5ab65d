/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a list of points. When it is ordered, it goes through all of them, whatever its number of places.",
  "properties": {
    "points": { "type": "points", "unit": "m", "default": [[0, 0, 0]], "help": "In the emitter's frame." },
    "velocities": {
      "type": "points", "unit": "m/s", "default": [],
      "help": "For each point, what is added to the launch. Missing ones are zero."
    }
  },
  "defaults": { "placement": "ordered" }
}
*/
#include "shared.glsl"

void shape(Self self, inout Particle p, inout Launch launch) {
    uint count = max(list_size(self.points), 1u);
    uint index = self.placement == placement_ordered ? launch.serial % count
        : min(uint(int(launch.u.x * float(int(count)))), count - 1u);
    launch.position = list_point(self.points, index);
    launch.velocity = list_point(self.velocities, index);
}
