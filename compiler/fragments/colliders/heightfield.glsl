/* rparticle fragment 1
{
  "kind": "collider",
  "help": "Ground whose height is an image. It pushes out whatever is below it, and ends at the image's edges.",
  "vertices": 221184,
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
#include "quad.glsl"

bool may_touch(Self self, Particle p, Path path) {
    return min(path.from.y, path.to.y) <= shared_float(self.image + 2u) * self.size.y + path.radius + 2.0 * path.skin;
}

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    return sweep_height_map(self.image, self.size, path, contact);
}

void outline(Self self, uint index, inout Vertex v) {
    vec2 share = grid_uv(index, 192, 192), cells = height_map_cells(self.image), slope;
    float height = height_at(self.image, share * cells, slope);
    slope *= cells / max(self.size.xz, 1e-6) * self.size.y;
    v.position = vec3(share.x - 0.5, height, share.y - 0.5) * self.size;
    v.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    v.uv = v.position.xz;
}
