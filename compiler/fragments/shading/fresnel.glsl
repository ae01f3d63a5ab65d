/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Changes it towards its rim, where the surface is seen edge on.",
  "properties": {
    "mode": {
      "type": "choice", "choices": ["glow", "fade_rim", "fade_middle"], "default": "glow",
      "help": "The rim gains the colour or fades away, or all but the rim does."
    },
    "color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Of the glow." },
    "power": { "type": "float", "default": 3, "min": 0.001, "help": "The higher, the thinner the rim." }
  }
}
*/
#include "scene.glsl"

void shade(Self self, Particle p, inout Pixel pixel) {
    float rim = pow(clamp(1.0 - dot(pixel.normal, towards_eye(pixel)), 1e-6, 1.0), self.power);
    if (self.mode == mode_glow) pixel.color.rgb += self.color.rgb * (self.color.a * rim * pixel.color.a);
    if (self.mode == mode_fade_rim) pixel.color *= 1.0 - rim;
    if (self.mode == mode_fade_middle) pixel.color *= rim;
}
