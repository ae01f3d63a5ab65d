/* rparticle fragment 1
{
  "kind": "field",
  "help": "Pushes every particle with the same force, so light ones move more.",
  "properties": {
    "force": { "type": "vector", "unit": "N", "default": [0, 1, 0], "help": "In the field's frame." }
  }
}
*/

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += vector_from(frame, self.force) / p.mass;
}
