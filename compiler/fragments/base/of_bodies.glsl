/* rparticle fragment 1
{
  "solver": "springs",
  "properties": {
    "emitter": { "type": "id", "default": "", "help": "It draws only the bodies of this one." }
  }
}
*/
// A renderer of spring bodies. It reads the points that a particle is joined to.
#include "frame.glsl"
#include "spring_body.glsl"
#include "work.glsl"

bool is_drawn(Self self, Particle p) {
    return all(bvec3(p.maker != 0u, p.gone == 0u, self.emitter == 0u || self.emitter == p.maker));
}

// From the table's lengths to the world's.
float drawn_scale(Particle p) {
    return LOCAL_SPACE ? p.body_scale * pose(ANCHOR_EFFECT, AT_END).scale : p.body_scale;
}
