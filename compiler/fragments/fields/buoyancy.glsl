/* rparticle fragment 1
{
  "kind": "field",
  "help": "Lifts what is in a water, and carries it along with the waves. With gravity, particles float.",
  "uses": ["on_water"],
  "properties": {
    "lift": { "type": "float", "unit": "m/s²", "default": 20, "min": 0, "help": "On what is all under. At twice gravity, they float half under." },
    "draft": { "type": "float", "unit": "m", "default": 0.2, "min": 0.02, "help": "How tall they count as, from all dry to all under." },
    "drag": { "type": "float", "unit": "1/s", "default": 12, "min": 0, "help": "How quickly what is all under takes the water's velocity." },
    "wash": { "type": "float", "default": 0.3, "min": 0, "help": "The share of a breaking crest's velocity that it gives them." }
  }
}
*/
#include "damping.glsl"

void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    Sea sea = SEA_OF(self);
    vec3 local = point_into(frame, p.position);
    Wave wave = wave_over(sea, local.xz, time_played());
    float surface = sea.level + wave_offset(wave).y;
    float under = surface > sea.level - wave.depth ? clamp(0.5 + (surface - local.y) / self.draft, 0.0, 1.0) : 0.0;
    // Orbits shrink with depth, but in the shallows they reach the bed.
    vec3 flow = wave_velocity(sea, wave) * exp(wave.number * min(local.y - surface, 0.0));
    flow.xz += wave.way * (self.wash * wave.breaking * max(cos(wave.angle), 0.0) * radians(360.0) / (sea.period * wave.number));
    step.acceleration += frame.axes[1] * (self.lift * under * frame.scale);
    add_drag(step, self.drag * under, vector_from(frame, flow));
}
