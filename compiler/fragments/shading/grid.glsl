/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Draws thin lines over it, which fade out before they crowd.",
  "properties": {
    "cells": { "type": "area", "default": 8, "min": 0, "help": "How many lie across the shape." },
    "color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Of the lines." }
  }
}
*/

void shade(Self self, Particle p, inout Pixel pixel) {
    vec2 place = pixel.uv * self.cells, footprint = max(fwidth(place), 1e-9);
    vec2 cover = clamp(1.5 - abs(fract(place - 0.5) - 0.5) / footprint, 0.0, 1.0) * (1.0 - smoothstep(0.05, 0.3, footprint));
    pixel.color.rgb = mix(pixel.color.rgb, self.color.rgb * pixel.color.a, max(cover.x, cover.y) * min(self.color.a, 1.0));
}
