/* rparticle fragment 1
{
  "kind": "renderer",
  "needs": ["vertex"],
  "properties": {
    "blend": {
      "type": "choice", "choices": ["alpha", "additive"], "default": "alpha",
      "help": "Whether it covers what is behind it or adds light. Both respect alpha."
    },
    "texture": { "type": "image", "help": "An sRGB image, multiplied by the colour. Without one, a soft dot." }
  }
}
*/

vec4 soft_dot(vec2 uv) {
    vec2 offset = uv * 2.0 - 1.0;
    float falloff = max(1.0 - dot(offset, offset), 0.0);
    return vec4(falloff * falloff);
}

// Textures are premultiplied by alpha.
void shade(Self self, Particle p, inout Pixel pixel) {
    pixel.color = (texture_given ? texture_sample(pixel.uv) : soft_dot(pixel.uv)) * pixel.tint;
}
