/* rparticle fragment 1
{
  "kind": "shading",
  "help": "A layer that is added to the texture, within its alpha.",
  "uses": ["channel"],
  "properties": {
    "image": { "type": "image", "required": true, "settings": { "wrap": "repeat" }, "help": "The layer." },
    "strength": { "type": "float", "default": 1, "min": 0, "help": "Multiplies it." },
    "color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Tints it." },
    "emissive": { "type": "bool", "default": false, "help": "The particle's colour does not tint it, so after the lit step it glows." }
  }
}
*/

void shade(Self self, Particle p, inout Pixel pixel) {
    vec3 layer = color_in(self, image_sample(pixel.uv)).rgb * self.color.rgb * (self.color.a * self.strength * pixel.paint.a);
    pixel.paint.rgb += layer;
    pixel.color.rgb += layer * (self.emissive ? vec3(pixel.tint.a) : pixel.tint.rgb);
}
