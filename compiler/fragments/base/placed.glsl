/* rparticle fragment 1
{
  "properties": {
    "position": { "type": "vector", "unit": "m", "default": [0, 0, 0], "help": "Where it is, relative to its anchor." },
    "rotation": {
      "type": "vector", "unit": "degrees", "default": [0, 0, 0],
      "help": "Turns it about the anchor's X, then Y, then Z axis."
    },
    "anchor": {
      "type": "choice", "choices": ["effect", "world"], "default": "effect",
      "help": "Whether it moves, turns and scales with the effect, or stays put in the world."
    }
  }
}
*/
#include "frame.glsl"

Frame anchor_frame(Self self, Frame effect) {
    if (self.anchor == anchor_world) effect = world_frame();
    return effect;
}

Frame own_frame(Self self, Frame effect) {
    Frame anchor = anchor_frame(self, effect);
    return Frame(point_from(anchor, self.position), anchor.axes * euler_axes(self.rotation), anchor.scale);
}
