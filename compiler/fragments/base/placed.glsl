/* rparticle fragment 1
{
  "properties": {
    "position": { "type": "vector", "unit": "m", "default": [0, 0, 0], "help": "Where it is, relative to its anchor." },
    "rotation": {
      "type": "vector", "unit": "degrees", "default": [0, 0, 0],
      "help": "Turns it about the anchor's X, then Y, then Z axis."
    },
    "anchor": {
      "type": "anchor", "default": "effect",
      "help": "What it moves, turns and scales with: the effect, the world, or a named anchor that the game sets."
    }
  }
}
*/
#include "frame.glsl"

Frame frame_on(Frame anchor, vec3 position, vec3 rotation) {
    return Frame(point_from(anchor, position), anchor.axes * euler_axes(rotation), anchor.scale);
}

// At the end of the step.
Frame own_frame(Self self) {
    return frame_on(anchor_frame(self.anchor, AT_END), self.position, self.rotation);
}

Frame own_frame_after(Self self, float seconds) {
    return frame_on(anchor_frame_after(self.anchor, seconds), self.position, self.rotation);
}
