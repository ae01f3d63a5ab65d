/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits evenly over a mesh that the game gives by this node's name, such as a character's skin. With inherit, particles pick up the skin's motion.",
  "game_input": "mesh",
  "properties": {
    "file": { "type": "mesh_surface", "help": "The model that serves in previews, and until the game gives one." },
    "scale": { "type": "float", "default": 1, "min": 0, "sampled": "birth", "help": "Multiplies the size of either." },
    "max_vertices": {
      "type": "integer", "default": 0, "min": 0, "max": 3000000,
      "help": "The most that the game's mesh has, which each instance gets room for; 0 for as many as the model."
    },
    "max_triangles": { "type": "integer", "default": 0, "min": 0, "max": 1000000, "help": "Likewise." }
  }
}
*/
// rpfx/game_inputs.h gives the form of the game's mesh.
#include "mesh_surface.glsl"

const uint MESH_TRIANGLES = 0u, MESH_SHARES = 1u, MESH_CORNERS = 2u, MESH_POSITIONS = 3u, MESH_EARLIER = 4u,
           MESH_NORMALS = 5u, MESH_LEFT = 6u, MESH_PACE = 7u, MESH_WORDS = 8u;
// A step can begin some frames before the last. Further back than this, the skin's motion is not guessed.
const float most_frames_back = 16.0;

mat3 at_corners(uint vectors, uvec3 corners) {
    return mat3(shared_vec3(vectors + corners.x), shared_vec3(vectors + corners.y), shared_vec3(vectors + corners.z));
}

void place_on_skin(uint mesh, float age, inout Launch launch) {
    float unused, reach = sqrt(launch.u.y), pace = shared_float(mesh + MESH_PACE);
    vec3 weights = vec3(1.0 - reach, reach * (1.0 - launch.u.z), reach * launch.u.z);
    uint triangle = find_part(shared_words[mesh + MESH_SHARES], shared_words[mesh + MESH_TRIANGLES], launch.u.x, unused);
    uint at = shared_words[mesh + MESH_CORNERS] + 3u * triangle, normals = shared_words[mesh + MESH_NORMALS];
    uvec3 corners = 3u * uvec3(shared_words[at], shared_words[at + 1u], shared_words[at + 2u]);
    mat3 now = at_corners(shared_words[mesh + MESH_POSITIONS], corners);
    vec3 moved = (now - at_corners(shared_words[mesh + MESH_EARLIER], corners)) * weights;
    launch.position = now * weights - moved * min(shared_float(mesh + MESH_LEFT) + age * pace, most_frames_back);
    launch.velocity = moved * pace;
    launch.normal = cross(direction_or(now[1] - now[0], vec3(0.0)), direction_or(now[2] - now[0], vec3(0.0)));
    if (normals != 0u) launch.normal = at_corners(normals, corners) * weights;
    launch.normal = direction_or(launch.normal, vec3(0.0, 1.0, 0.0));
}

void shape(Self self, inout Particle p, inout Launch launch) {
    uint meshes = shared_words[self.game_input], mesh = meshes + selected_instance * MESH_WORDS;
    if (meshes != 0u && shared_words[mesh + MESH_TRIANGLES] != 0u) {
        place_on_skin(mesh, seconds_since(p.birth_tick), launch);
    } else {
        SurfacePoint point = surface_point(self.file, launch.u.xyz);
        launch.position = point.position;
        launch.normal = point.normal;
    }
    launch.position *= self.scale;
    launch.velocity *= self.scale * self.inherit;
    launch.tangent = direction_or(vec3(launch.normal.z, 0.0, -launch.normal.x), vec3(1.0, 0.0, 0.0));
}
