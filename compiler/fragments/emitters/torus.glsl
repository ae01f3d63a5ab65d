/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a ring that lies in its XZ plane. Its radius is that of the middle of the tube.",
  "uses": ["round", "solid"],
  "properties": {
    "tube_radius": {
      "type": "float", "unit": "m", "default": 0.25, "min": 0, "sampled": "birth",
      "help": "Half the ring's thickness. Above the radius, the tube overlaps itself and is no longer even."
    }
  }
}
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    vec4 u = launch.u;
    float angle = (u.y - 0.5) * radians(360.0), reach = self.tube_radius * (self.surface ? 1.0 : sqrt(u.z));
    vec2 normal = vec2(cos(angle), sin(angle));
    // Of two points that mirror each other in the tube, each is as likely as its way round the axis is long.
    if (2.0 * self.radius * u.w > self.radius + normal.x * reach) normal.x = -normal.x;
    revolve(self, vec2(self.radius, 0.0) + normal * reach, normal, launch);
}
