/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Emits from the crests of a water's waves, where they are breaking. Its rate counts tries, of which those that find no such crest are not born.",
  "uses": ["on_water"],
  "properties": {
    "throw": { "type": "float", "default": 1, "sampled": "birth", "help": "The share that they get of the crest's own velocity." },
    "least_height": {
      "type": "float", "default": 0.4, "min": 0, "max": 1, "sampled": "birth",
      "help": "A wave that has broken down to this share of the water's wave height has no spray left."
    }
  },
  "defaults": { "speed": 1.5, "spread": 30 }
}
*/
#include "direction.glsl"

// How many vertices there are where waves of this height break.
uint count_shallows(Sea sea, float height) {
    uint side = shared_words[sea.map], order = sea.map + 1u + 3u * side * side, low = 0u, high = side * side;
    while (high > low) {
        uint middle = (low + high) >> 1;
        vec2 cell = unpackHalf2x16(shared_words[sea.map + 3u + 3u * shared_words[order + middle]]);
        bool breaks = all(bvec2(cell.y > 0.0, breaking_height * cell.y < height * cell.x));
        low = breaks ? middle + 1u : low;
        high = breaks ? high : middle;
    }
    return low;
}

// It picks a place in the surf, and goes from there to the nearest crest.
void shape(Self self, inout Particle p, inout Launch launch) {
    Sea sea = SEA_OF(self);
    uint side = shared_words[sea.map], shallows = count_shallows(sea, sea.height);
    uint nth = uint(int(sqrt(launch.u.x) * float(int(shallows))));
    uint vertex = shared_words[sea.map + 1u + 3u * side * side + min(nth, side * side - 1u)];
    vec2 point = ((vec2(int(vertex % side), int(vertex / side)) + launch.u.yz - 0.5) / float(int(side) - 1) - 0.5) * sea.size;
    float seconds = time_played() + 0.5 * step_seconds() - seconds_since(p.birth_tick), miss;
    Wave wave;
    for (int i = 0; i < 4; ++i) {
        wave = wave_at(sea, point, seconds);
        miss = (fract(wave.angle / radians(360.0) + 0.5) - 0.5) * radians(360.0);
        if (i < 3) point -= wave.way * (miss / wave.number);
    }
    vec2 thrown = wave.way * (self.throw * radians(360.0) / (sea.period * wave.number));
    launch.position = vec3(point.x, sea.level, point.y) + wave_offset(wave);
    launch.velocity = vec3(thrown.x, 0.0, thrown.y);
    launch.normal = vec3(0.0, 1.0, 0.0);
    launch.tangent = direction_or(vec3(wave.way.x, 0.0, wave.way.y), launch.tangent);
    bool is_on_crest = all(bvec3(shallows > 0u, abs(miss) < 0.3, all(lessThan(abs(point), 0.5 * sea.size))));
    if (!is_on_crest || wave.breaking <= launch.u.w || 2.0 * wave.rise < self.least_height * sea.height) p.lifetime = 0.0;
}
