/* rparticle fragment 1
{ "kind": "emitter", "properties": { "turns": { "type": "float", "default": 1, "min": 0, "sampled": "birth" } } }
*/
#include "turning.glsl"

void shape(Self self, inout Particle p, inout Launch launch) {
    launch.position = 0.6 * on_circle(self.turns * launch.u.x) + vec3(0.0, 1.5 * launch.u.x, 0.0);
    launch.color.g = random(p.key, self.seed, 1u);
}
