/* rparticle fragment 1
{
  "internal": true,
  "properties": {
    "drawn": { "type": "bool", "default": true, "help": "Turn it off where the game draws its own, and particles only need the shape." }
  },
  "defaults": { "blend": "opaque", "pattern": "solid", "sort": "none" }
}
*/
// What a terrain and a water share. Each is drawn for one particle.
#include "terrain_map.glsl"

// In the world.
Frame drawn_frame(Self self) {
    return frame_on(pose(self.anchor, AT_END), self.position, self.rotation);
}

int cells_drawn(Self self, View view) {
    return int(min(uint(self.cells), view.land_cells));
}

float reach_of(Self self, Particle p, float margin) {
    Frame frame = drawn_frame(self);
    return distance(frame.origin, p.position) + (length(self.size * vec3(0.5, 1.0, 0.5)) + 1.5 * margin) * frame.scale;
}
