/* rparticle fragment 1
{
  "kind": "handler",
  "help": "Changes a particle's colour and size at each collision.",
  "properties": {
    "color": { "type": "color", "default": [0.5, 0.5, 0.5, 1], "min": 0, "help": "Multiplies its colour." },
    "size": { "type": "size", "default": 1, "min": 0, "help": "Multiplies its size." }
  }
}
*/

void collided(Self self, inout Particle p, inout Step step) {
    p.tint = min(p.tint * self.color, 1e9);
    p.scale = min(p.scale * self.size, 1e9);
}
