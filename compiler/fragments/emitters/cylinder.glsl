/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a cylinder that is centred on its position.",
  "uses": ["round", "solid"],
  "properties": {
    "height": { "type": "float", "unit": "m", "default": 1, "min": 0, "sampled": "birth", "help": "Along +Y." }
  }
}
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    vec4 u = launch.u;
    vec2 place = vec2(sqrt(u.y), u.z - 0.5), normal = vec2(1.0, 0.0);
    // The side's area is to that of both caps as the height is to the radius.
    if (self.surface && u.w * (self.height + self.radius) < self.radius) {
        normal = vec2(0.0, u.z < 0.5 ? -1.0 : 1.0);
        place.y = 0.5 * normal.y;
    } else if (self.surface) {
        place.x = 1.0;
    }
    revolve(self, place * vec2(self.radius, self.height), normal, launch);
}
