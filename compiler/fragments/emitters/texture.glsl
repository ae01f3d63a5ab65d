/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a rectangle in its XZ plane, most where an image is bright and opaque.",
  "properties": {
    "image": {
      "type": "density_map", "help": "Density is its linear luminance times its alpha. Its left is -X and its top -Z."
    },
    "size": {
      "type": "area", "unit": "m", "default": 1, "min": 0, "sampled": "birth", "help": "Along X, and along Z."
    },
    "colors": { "type": "bool", "default": false, "help": "Multiplies each particle's colour by that of its pixel." }
  }
}
*/
#include "density_map.glsl"

void shape(Self self, inout Particle p, inout Launch launch) {
    vec3 color;
    launch.position.xz = (density_place(self.image, launch.u.xy, self.colors, color) - 0.5) * self.size;
    launch.normal = vec3(0.0, 1.0, 0.0);
    launch.color.rgb = color;
}
