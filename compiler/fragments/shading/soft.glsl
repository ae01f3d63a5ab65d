/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Fades it just in front of the opaque scene, so that it has no hard edge where it goes in.",
  "properties": { "distance": { "type": "float", "unit": "m", "default": 0.3, "min": 0, "help": "Over which it fades." } }
}
*/
#include "scene.glsl"

void shade(Self self, Particle p, inout Pixel pixel) {
    pixel.color *= clamp((scene_depth(pixel.place) - depth_of(pixel)) / max(self.distance, 1e-6), 0.0, 1.0);
}
