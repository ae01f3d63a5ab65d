/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Replaces the texture with a soft ring, for ripples and shock waves.",
  "properties": {
    "width": {
      "type": "float", "default": 0.2, "min": 0, "max": 1, "help": "As a share of the radius, inward from the edge."
    }
  }
}
*/

void shade(Self self, Particle p, inout Pixel pixel) {
    float inward = (1.0 - length(pixel.uv * 2.0 - 1.0)) / max(self.width, 1e-6);
    pixel.paint = vec4(max(4.0 * inward * (1.0 - inward), 0.0));
    pixel.color = pixel.paint * pixel.tint;
}
