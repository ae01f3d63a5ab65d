/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Beats a mesh's wings, which reach out along X, or wags its tail, which trails along -Z. Each particle keeps its own time.",
  "properties": {
    "part": { "type": "choice", "choices": ["wings", "tail"], "default": "wings", "help": "Wings go up and down, and a tail from side to side." },
    "angle": { "type": "float", "unit": "degrees", "default": 40, "min": 0, "max": 90, "help": "How far, each way." },
    "frequency": { "type": "float", "unit": "1/s", "default": 4, "min": 0, "sampled": "birth", "help": "Beats a second." },
    "glide": { "type": "float", "default": 0, "min": 0, "max": 1, "help": "The share of the time that it rests." }
  }
}
*/
#include "random.glsl"

// The further out a vertex is, the later and the further it swings.
void adjust(Self self, inout Particle p, Look look, View view, inout Vertex v) {
    bool is_wing = self.part == part_wings;
    float beats = p.age * self.frequency + 64.0 * random(p.key, self.seed, 0u);
    float effort = smoothstep(-0.12, 0.0, abs(2.0 * fract(beats / 9.0) - 1.0) - 1.12 * self.glide + 0.001);
    float reach = is_wing ? abs(v.local.x) : max(-v.local.z, 0.0);
    float angle = radians(self.angle) * effort * sin(radians(360.0) * beats - 2.0 * reach) * min(0.5 + reach, 1.0);
    vec3 outward = is_wing ? look.axes[0] * sign(v.local.x) : -look.axes[2], sideways = is_wing ? look.axes[1] : look.axes[0];
    v.position += (sideways * sin(angle) + outward * (cos(angle) - 1.0)) * (reach * (is_wing ? look.size.x : look.size.z));
    if (reach > 0.0) v.normal += (sideways * (cos(angle) - 1.0) - outward * sin(angle)) * dot(v.normal, sideways);
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent *= 1.5;
}
