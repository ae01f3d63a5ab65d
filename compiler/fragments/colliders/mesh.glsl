/* rparticle fragment 1
{
  "kind": "collider",
  "help": "The triangles of a model, from both sides.",
  "properties": { "file": { "type": "mesh_tree", "help": "The model." } }
}
*/
#include "mesh_tree.glsl"

bool may_touch(Self self, Particle p, Path path) {
    return is_near_mesh(self.file, path);
}

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    return sweep_mesh(self.file, path, contact);
}

void outline(Self self, uint index, inout Vertex v) {
    uint corners = self.file + TREE_HEADER_WORDS + 4u * shared_words[self.file] + 9u * (index / 3u);
    vec3 first = shared_vec3(corners);
    v.position = shared_vec3(corners + 3u * (index % 3u));
    v.normal = direction_or(cross(shared_vec3(corners + 3u) - first, shared_vec3(corners + 6u) - first), v.normal);
    v.uv = vec2(0.5);
}
