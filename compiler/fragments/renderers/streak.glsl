/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "A rectangle drawn out behind the particle. The top of its texture leads.",
  "uses": ["thin"],
  "vertices": [6, "segments"],
  "properties": {
    "stretch": {
      "type": "float", "unit": "s", "default": 0.05, "min": 0,
      "help": "It is as long as its size, plus this much of its travel."
    },
    "grow": { "type": "bool", "default": false, "help": "A newborn starts short, so that its tail does not stick out behind the emitter." },
    "tail_fade": { "type": "float", "default": 0, "min": 0, "max": 1, "help": "How much of it has faded away at its tail." },
    "tail_color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Multiplies its colour there." },
    "segments": {
      "type": "integer", "fixed": true, "default": 1, "min": 1, "max": 16, "help": "Ramps along it are read at the ends of so many pieces."
    }
  }
}
*/
#include "quad.glsl"

void locate(Self self, inout Particle p, uint index) {
    p.along = grid_uv(index, 1, self.segments).y;
}

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    vec3 travel = p.velocity * (self.grow ? min(self.stretch, p.age) : self.stretch);
    vec3 sight = sight_to(view, p.position), side = beside(view, sight, travel);
    v.uv = grid_uv(index, 1, self.segments);
    v.local = vec3(v.uv.x - 0.5, 0.5 - v.uv.y, 0.0);
    vec2 offset = v.local.xy * vec2(widened(self, view, p.position, look.size.x, v), look.size.y);
    v.position = p.position - travel * p.along + side * offset.x + cross(side, sight) * offset.y;
    v.normal = -sight;
    v.color = look.color;
}

// At the vertices, a tail that fades would take its colour with it.
void warp(Self self, Particle p, inout Pixel pixel) {
    vec4 tail = mix(vec4(1.0), self.tail_color, pixel.shape_uv.y);
    tail.a = min(tail.a, 1.0);
    if (self.blend != blend_premultiplied) tail.rgb *= tail.a;
    pixel.tint *= tail * (1.0 - self.tail_fade * pixel.shape_uv.y);
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = length(p.velocity) * self.stretch + 0.5 * length(look.size.xy);
}
