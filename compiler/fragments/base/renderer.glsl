/* rparticle fragment 1
{
  "kind": "renderer",
  "properties": {
    "blend": {
      "type": "choice", "choices": ["alpha", "additive"], "default": "alpha",
      "help": "Whether it covers what is behind it or adds light. Both respect alpha."
    },
    "texture": { "type": "image", "help": "An sRGB image, multiplied by the colour. Without one, a soft dot." }
  }
}
*/
// The type supplies vertex().

vec4 soft_dot(vec2 uv) {
    vec2 offset = uv * 2.0 - 1.0;
    float falloff = max(1.0 - dot(offset, offset), 0.0);
    return vec4(falloff * falloff);
}

// Textures and the result are premultiplied by alpha.
vec4 shade(vec2 uv, vec4 color) {
    vec4 texel = soft_dot(uv);
    if (texture_given) texel = texture_sample(uv);
    return texel * vec4(color.rgb * color.a, color.a);
}
