/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Fades it as it comes up to the camera.",
  "properties": {
    "gone": { "type": "float", "unit": "m", "default": 0.2, "min": 0, "help": "Nearer than this, nothing is left." },
    "whole": { "type": "float", "unit": "m", "default": 1, "min": 0, "help": "From here on, all is." }
  }
}
*/
#include "scene.glsl"

void shade(Self self, Particle p, inout Pixel pixel) {
    pixel.color *= clamp((depth_of(pixel) - self.gone) / max(self.whole - self.gone, 1e-6), 0.0, 1.0);
}
