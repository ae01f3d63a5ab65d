/* rparticle fragment 1
{
  "kind": "collider",
  "help": "Ground whose height is an image. It pushes out whatever is below it, and ends at the image's edges.",
  "properties": {
    "image": {
      "type": "height_map",
      "help": "8 or 16 bits. Its first channel is read as data, and black is at y = 0. Its left is -X and its top -Z."
    },
    "size": {
      "type": "size", "unit": "m", "default": [10, 1, 10], "min": 0,
      "help": "Its width, the height of white, and its depth."
    }
  }
}
*/
#include "height_map.glsl"

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    return sweep_height_map(self.image, self.size, path, contact);
}
