/* rparticle fragment 1
{
  "kind": "field",
  "help": "Pushes or carries particles by a grid of vectors from a .fga file. Outside the grid it does nothing.",
  "properties": {
    "file": { "type": "vector_grid", "help": "The grid." },
    "mode": {
      "type": "choice", "choices": ["acceleration", "velocity"], "default": "acceleration",
      "help": "What the vectors are. Particles are dragged to a velocity."
    },
    "strength": { "type": "float", "default": 1, "help": "Multiplies the vectors, which gives m/s² or m/s." },
    "drag": {
      "type": "float", "unit": "1/s", "default": 10, "min": 0, "help": "How quickly particles take on a velocity."
    },
    "scale": {
      "type": "float", "unit": "m", "default": 1, "min": 1e-6, "help": "The length of one unit of the file's bounds."
    },
    "up": {
      "type": "choice", "choices": ["z", "y"], "default": "z",
      "help": "The file's up axis. With z, as in Unreal's left-handed space, its y and z are swapped."
    },
    "tile": { "type": "bool", "default": false, "help": "Repeats the grid without end." }
  }
}
*/
#include "damping.glsl"
#include "vector_grid.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    vec3 place = point_into(frame, p.position) / self.scale, value;
    if (!grid_at(self.file, self.up == up_z ? place.xzy : place, self.tile, value)) return;
    value = vector_from(frame, self.up == up_z ? value.xzy : value) * self.strength;
    if (self.mode == mode_velocity) {
        add_drag(step, self.drag, value);
    } else {
        step.acceleration += value;
    }
}
