/* rparticle fragment 1
{
  "kind": "shading",
  "help": "A gradient map: it replaces the colours of the texture and its layers by a ramp over their level. The particle's colour still multiplies them.",
  "uses": ["channel"],
  "properties": {
    "colors": { "type": "color", "over": "level", "min": 0, "help": "A ramp, which runs over \"level\"." },
    "gain": { "type": "float", "default": 1, "min": 0, "help": "Multiplies the level, as to let a flame cool." }
  }
}
*/

void shade(Self self, Particle p, inout Pixel pixel) {
    p.level = level_in(self, pixel.paint) * self.gain;
    vec4 mapped = self_at(p, time_now()).colors;
    pixel.paint = vec4(mapped.rgb, 1.0) * (min(mapped.a, 1.0) * pixel.paint.a);
    pixel.color = pixel.paint * pixel.tint;
}
