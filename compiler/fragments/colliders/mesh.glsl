/* rparticle fragment 1
{
  "kind": "collider",
  "help": "The triangles of a model, from both sides.",
  "properties": {
    "file": { "type": "mesh_tree", "help": "The model." },
    "scale": { "type": "float", "default": 1, "min": 1e-6, "help": "Multiplies its size." }
  }
}
*/
#include "mesh_tree.glsl"

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    float shrink = 1.0 / self.scale;
    bool hits = sweep_mesh(self.file, Path(path.from * shrink, path.to * shrink, path.radius * shrink, path.skin * shrink), contact);
    contact.point *= self.scale;
    return hits;
}
