/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits evenly over the area of a model. Its tangents run round +Y.",
  "properties": {
    "file": { "type": "mesh_surface", "help": "The model." },
    "scale": { "type": "float", "default": 1, "min": 0, "sampled": "birth", "help": "Multiplies its size." },
    "colors": {
      "type": "bool", "default": false, "help": "Multiplies each particle's colour by the model's vertex colours."
    }
  }
}
*/
#include "mesh_surface.glsl"

void shape(Self self, inout Particle p, inout Launch launch) {
    SurfacePoint point = surface_point(self.file, launch.u.xyz);
    launch.position = point.position * self.scale;
    launch.normal = point.normal;
    launch.tangent = direction_or(vec3(point.normal.z, 0.0, -point.normal.x), vec3(1.0, 0.0, 0.0));
    if (self.colors) launch.color = point.color;
}
