/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Multiplies it by an image that is cast along a projector's -Y. The image's left is -X and its top -Z.",
  "uses": ["channel", "placed"],
  "properties": {
    "image": { "type": "image", "required": true, "help": "What is cast." },
    "size": { "type": "area", "unit": "m", "default": 1, "min": 1e-6, "help": "How large it is; for a spot, a metre away." },
    "spot": { "type": "bool", "default": false, "help": "It spreads from a point, and casts nothing backwards." },
    "strength": { "type": "float", "default": 1, "min": 0, "max": 1, "help": "How much of its effect it has." }
  },
  "attributes": { "own_place": { "type": "vec3", "help": "The vertex, as the projector sees it." } }
}
*/

void adjust(Self self, inout Particle p, Look look, View view, inout Vertex v) {
    p.own_place = point_into(frame_on(pose(self.anchor, AT_END), self.position, self.rotation), v.position);
}

void shade(Self self, Particle p, inout Pixel pixel) {
    vec2 uv = 0.5 + p.own_place.xz / (self.size * (self.spot ? max(-p.own_place.y, 1e-6) : 1.0));
    vec4 layer = color_in(self, image_sample(uv)) * float(!self.spot || p.own_place.y < 0.0);
    pixel.paint *= mix(vec4(1.0), layer, self.strength);
    pixel.color *= mix(vec4(1.0), layer, self.strength);
}

// It moves no vertex.
void extend(Self self, Particle p, Look look, inout float extent) {
}
