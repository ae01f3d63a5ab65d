/* rparticle fragment 1
{
  "kind": "shading",
  "help": "A layer that fades it away where the image is dark.",
  "uses": ["channel"],
  "defaults": { "channel": "red" },
  "properties": {
    "image": { "type": "image", "required": true, "settings": { "wrap": "repeat", "content": "data" }, "help": "The mask." },
    "strength": { "type": "float", "default": 1, "min": 0, "max": 1, "help": "How much of its effect it has." },
    "invert": { "type": "bool", "default": false, "help": "It fades where the image is bright instead." }
  }
}
*/

void shade(Self self, Particle p, inout Pixel pixel) {
    float level = clamp(level_in(self, image_sample(pixel.shape_uv)), 0.0, 1.0);
    float kept = mix(1.0, self.invert ? 1.0 - level : level, self.strength);
    pixel.paint *= kept;
    pixel.color *= kept;
}
