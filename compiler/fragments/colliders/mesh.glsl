/* rparticle fragment 1
{
  "kind": "collider",
  "help": "The triangles of a model, from both sides.",
  "properties": { "file": { "type": "mesh_tree", "help": "The model." } }
}
*/
#include "mesh_tree.glsl"

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    return sweep_mesh(self.file, path, contact);
}
