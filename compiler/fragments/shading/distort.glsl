/* rparticle fragment 1
{
  "kind": "shading",
  "help": "A layer that pushes the texture about, and all layers but masks. With all channels, red pushes it right and green up.",
  "uses": ["channel"],
  "properties": {
    "image": { "type": "image", "required": true, "settings": { "wrap": "repeat", "content": "data" }, "help": "Mid grey leaves it in place." },
    "strength": { "type": "area", "default": 0.1, "help": "How far white pushes it, in shares of the shape." }
  }
}
*/

void warp(Self self, Particle p, inout Pixel pixel) {
    vec2 push = color_in(self, image_sample(pixel.uv)).rg * 2.0 - 1.0;
    pixel.uv += push * self.strength * vec2(-1.0, 1.0);
}
