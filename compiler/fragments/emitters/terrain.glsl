/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from a terrain's ground, evenly as seen from above. A particle that finds no place in eight tries is not born.",
  "uses": ["on_terrain"],
  "properties": {
    "lowest": { "type": "float", "unit": "m", "default": 0, "sampled": "birth", "help": "It emits only from ground that is this high or more," },
    "highest": { "type": "float", "unit": "m", "default": "any", "words": { "any": 1e18 }, "sampled": "birth", "help": "and no higher than this," },
    "steepest": { "type": "float", "unit": "degrees", "default": 90, "min": 0, "max": 90, "sampled": "birth", "help": "and no steeper than this." },
    "colors": { "type": "bool", "default": false, "help": "Multiplies each particle's colour by the ground's." }
  }
}
*/
#include "random.glsl"

void shape(Self self, inout Particle p, inout Launch launch) {
    vec2 place = launch.u.xy;
    bool fits = false;
    for (uint tries = 0u; tries < 8u && !fits; ++tries) {
        if (tries > 0u) place = vec2(random(p.key, self.seed, 16u + tries), random(p.key, self.seed, 32u + tries));
        launch.position = ground_point(self.terrain_map, self.size, place);
        launch.normal = ground_normal(self.terrain_map, self.size, place);
        fits = all(bvec3(launch.position.y >= self.lowest, launch.position.y <= self.highest, launch.normal.y >= cos(radians(self.steepest))));
    }
    launch.tangent = normalize(vec3(launch.normal.y, -launch.normal.x, 0.0));
    if (self.colors) launch.color.rgb = ground_color(self.terrain_map, place);
    if (!fits) p.lifetime = 0.0;
}
