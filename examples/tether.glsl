/* rparticle fragment 1
{
  "kind": "field",
  "help": "Ties each particle to where it was born with a spring, and makes it glow as the spring stretches.",
  "properties": {
    "stiffness": { "type": "float", "unit": "N/m", "default": 10, "min": 0, "help": "How hard it pulls." },
    "glow": { "type": "color", "default": [4, 1, 0.2], "min": 0, "help": "The light that a metre of stretch adds." }
  },
  "attributes": { "home": { "type": "position", "help": "Where it was born." } }
}
*/

void birth(Self self, inout Particle p, Birth at) {
    p.home = p.position;
}

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += (p.home - p.position) * (self.stiffness / p.mass);
}

void dress(Self self, Particle p, inout Look look) {
    look.color.rgb += self.glow.rgb * distance(p.home, p.position);
}
