/* rparticle fragment 1
{
  "kind": "field",
  "help": "Accelerates every particle alike, whatever its mass.",
  "properties": {
    "acceleration": { "type": "vector", "unit": "m/s²", "default": [0, -9.81, 0], "help": "In the field's frame." }
  },
  "defaults": { "anchor": "world" }
}
*/

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += vector_from(frame, self.acceleration);
}
