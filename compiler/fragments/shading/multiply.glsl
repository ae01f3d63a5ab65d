/* rparticle fragment 1
{
  "kind": "shading",
  "help": "A layer that multiplies the colour.",
  "uses": ["channel"],
  "properties": {
    "image": { "type": "image", "required": true, "settings": { "wrap": "repeat" }, "help": "The layer." },
    "strength": { "type": "float", "default": 1, "min": 0, "max": 1, "help": "How much of its effect it has." },
    "gain": { "type": "float", "default": 1, "min": 0, "help": "Multiplies its RGB, as to make up for a dark noise." }
  }
}
*/

void shade(Self self, Particle p, inout Pixel pixel) {
    vec4 layer = mix(vec4(1.0), color_in(self, image_sample(pixel.uv)) * vec4(vec3(self.gain), 1.0), self.strength);
    pixel.paint *= layer;
    pixel.color *= layer;
}
