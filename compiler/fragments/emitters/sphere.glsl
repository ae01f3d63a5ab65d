/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a ball that is centred on its position.",
  "uses": ["round", "solid"]
}
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    vec4 u = launch.u;
    vec2 normal = vec2(2.0 * sqrt(u.y * (1.0 - u.y)), 2.0 * u.y - 1.0);
    revolve(self, normal * (self.radius * (self.surface ? 1.0 : pow(1.0 - u.z, 1.0 / 3.0))), normal, launch);
}
