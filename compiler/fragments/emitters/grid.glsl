/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from the middles of a block of cells that stands on its position, such as the bricks of a wall. When it is ordered, it fills them row by row from the bottom.",
  "properties": {
    "columns": { "type": "integer", "default": 4, "min": 1, "max": 4096, "help": "Cells along X." },
    "rows": { "type": "integer", "default": 4, "min": 1, "max": 4096, "help": "Cells along Y." },
    "layers": { "type": "integer", "default": 1, "min": 1, "max": 4096, "help": "Cells along Z." },
    "cell": { "type": "size", "unit": "m", "default": 0.25, "min": 0, "sampled": "birth", "help": "The full extents of each." },
    "stagger": {
      "type": "area", "default": 0, "min": 0, "max": 1, "sampled": "birth",
      "help": "Every other row is shifted by this share of a cell, along X and along Z."
    }
  },
  "defaults": { "placement": "ordered" }
}
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    uvec3 counts = uvec3(self.columns, self.rows, self.layers);
    uint line = launch.serial / counts.x;
    uvec3 nth = uvec3(launch.serial - line * counts.x, line / counts.z % counts.y, line % counts.z);
    if (self.placement != placement_ordered) nth = uvec3(ivec3(launch.u.xyz * vec3(ivec3(counts))));
    vec2 shift = self.stagger * (float(int(nth.y & 1u)) - 0.5) - 0.5 * vec2(ivec2(counts.xz));
    launch.position = (vec3(ivec3(nth)) + 0.5 + vec3(shift.x, 0.0, shift.y)) * self.cell;
}
