/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a disc in its XZ plane, or from the rim alone. Its normal is +Y.",
  "uses": ["round"],
  "properties": {
    "rim": { "type": "bool", "default": false, "help": "Only from its edge." }
  }
}
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    vec4 u = launch.u;
    revolve(self, vec2(self.radius * (self.rim ? 1.0 : sqrt(u.y)), 0.0), vec2(0.0, 1.0), launch);
}
