/* rparticle fragment 1
{
  "kind": "field",
  "help": "Carries particles along a swirling flow that has no sources or sinks, so they do not clump.",
  "properties": {
    "speed": { "type": "float", "unit": "m/s", "default": 1, "help": "The root mean square of the flow." },
    "frequency": { "type": "float", "unit": "1/m", "default": 1, "min": 0, "help": "Swirls in a metre." },
    "drag": {
      "type": "float", "unit": "1/s", "default": 10, "min": 0,
      "help": "How quickly particles take on the flow's velocity."
    },
    "evolution": {
      "type": "float", "unit": "1/s", "default": 0.2, "help": "About how often the pattern turns into another."
    },
    "scroll": {
      "type": "vector", "unit": "m/s", "default": [0, 0, 0], "help": "The pattern's velocity, in the field's frame."
    }
  }
}
*/
#include "damping.glsl"
#include "direction.glsl"
#include "random.glsl"

// The curl of one plane wave of the potential. It is at right angles to the wave, so it has no divergence at all.
vec3 wave(Self self, uint n, vec3 number, vec3 place) {
    vec4 u = random4(scramble(n + 1u), self.seed);
    vec3 along = normalize(number), side = across(along);
    float turn = u.x * radians(360.0), phase = fract(u.y + (u.z - 0.5) * 2.0 * self.evolution * time_played());
    return (side * cos(turn) + cross(along, side) * sin(turn)) * sin(dot(number, place) + phase * radians(360.0));
}

// The waves' directions cover a half sphere evenly, and their lengths span a factor of three.
void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    vec3 place = (point_into(frame, p.position) - self.scroll * time_played()) * self.frequency, flow = vec3(0.0);
    flow += wave(self, 0u, vec3(1.88, 0.08, 0.0), place);
    flow += wave(self, 1u, vec3(-2.27, 0.39, 2.08), place);
    flow += wave(self, 2u, vec3(0.44, 1.07, -4.99), place);
    flow += wave(self, 3u, vec3(1.48, 0.74, 1.93), place);
    flow += wave(self, 4u, vec3(-3.83, 1.57, -0.68), place);
    flow += wave(self, 5u, vec3(1.56, 0.95, -0.99), place);
    flow += wave(self, 6u, vec3(-0.75, 1.86, 2.79), place);
    flow += wave(self, 7u, vec3(-2.03, 3.53, -3.92), place);
    flow += wave(self, 8u, vec3(1.86, 1.99, 0.68), place);
    flow += wave(self, 9u, vec3(-2.62, 3.67, 1.08), place);
    flow += wave(self, 10u, vec3(0.47, 2.01, -1.01), place);
    flow += wave(self, 11u, vec3(0.32, 3.63, 1.03), place);
    add_drag(step, self.drag, vector_from(frame, flow) * (self.speed * inversesqrt(6.0)));
}
